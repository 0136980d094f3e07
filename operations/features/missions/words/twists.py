"""A complication is made of these lines. Those that fit a mission best come first, then the general ones."""

from django.utils.translation import gettext_lazy as _

# Each kind of operation has several snags, which take turns round by round.
SNAGS = {
    "recruits": (
        _(
            "The likeliest recruit will swear only if a sibling is taken in too, and that sibling cannot "
            "keep a secret."
        ),
        _("Four were invited to the oath, and five have come. Each thinks that another brought the fifth."),
    ),
    "scouts": (
        _(
            "The one place that overlooks everything is taken. Someone has been hiding there for weeks, "
            "and fears the crew as much as the machines."
        ),
        _(
            "From their hiding place the crew see a youngster walk towards a trap. A warning would "
            "give them away before the map is done."
        ),
    ),
    "disinforms": (
        _("The false trail is convincing only if it ends at a real den, and a family lives in the best one."),
        _(
            "Friends of the cause have swallowed the lie first, and are setting out for the very place "
            "where the Watchers are to look."
        ),
    ),
    "purges": (
        _(
            "One of those on the list swears that the machines hold their child, and offers three other "
            "names."
        ),
        _("The list came from a single witness, who stands to inherit the den of the first name on it."),
    ),
    "storms": (
        _(
            "The attack needs a signal, and the signal goes up too early. Half of the fighters are not "
            "yet in place."
        ),
        _("Prisoners are penned right behind the target. Freeing them first would cost the surprise."),
    ),
    "strikes": (
        _("The target also pumps the habitat's water. Wrecking only the Watchers' half takes twice as long."),
        _(
            "The target is being loaded for transport. It leaves within the hour, and workers from the "
            "tribe are doing the lifting."
        ),
    ),
    "rallies": (
        _("The crowd is larger than planned, and a hothead in the front row has brought a bag of stones."),
        _("The one who was to speak has lost their nerve and is hiding. The crowd is already waiting."),
    ),
    "stirs": (
        _(
            "The message has run ahead of the crew and changed on the way. People now expect a rising "
            "by the next full moon."
        ),
        _(
            "Everyone here follows one old storyteller, who lost a son to the last revolt and wants to "
            "know what is different this time."
        ),
    ),
    "other": (
        _("The contact who was to prepare everything has vanished, and has left half a message."),
        _(
            "What the plan depends on is in the paws of someone who wants a favour first, and wants it "
            "tonight."
        ),
    ),
}
# The locals' attitudes run from a mood of -2 success dice to one of +2.
LOCALS = (
    _("A neighbour has seen it all, and is on the way to the checkpoint. Nobody here will hide the crew."),
    _("A few of the young would help with this, but their elders have forbidden it and are counting heads."),
    _("Two camps quarrel over it. Each offers help, if the crew will turn their backs on the other."),
    _(
        "The local rebels could settle it, but their leader fears the reprisal, and demands a promise"
        " of protection."
    ),
    _("Everyone wants to help, loudly. A mob has already picked someone to blame, and it is the wrong one."),
)
HELP = {
    "alone": _("No other cell has come. Someone must keep watch, and is then missing where it counts."),
    "doomed": _(
        "The dice have fallen: %(cells)s will not come back, whatever the outcome. Give that loss a "
        "scene, and let it buy the crew their chance."
    ),
    "at home": _(
        "%(cell)s is at home here and knows a way round it, but that way leads through their own "
        "families' dens."
    ),
    "stranger": _(
        "%(cell)s comes from the %(tribe)s tribe and stands out here. One of them is stopped and "
        "questioned at the worst moment."
    ),
}
MACHINES = {
    "raids": _("In the middle of it the machines start to search den after den. The crew's way out is next."),
    "takes": _(
        "The machines have come to take people away, and one of those whom the crew need is on their list."
    ),
    "prowls": _(
        "Machines pass at short intervals. Whatever takes longer than a few minutes has to be done in"
        " pieces, or fought for."
    ),
    "watches": _(
        "Open ground is watched without a pause. The short way is seen at once, and the covered way "
        "takes until dawn."
    ),
    "listens": _(
        "Someone who is friendly and useful reports every word. Let the crew meet them early, and "
        "notice late."
    ),
    "shields": _(
        "There are new walls and locks that no scout has reported. The only key is on a machine that "
        "never stands still."
    ),
    "leaves": _(
        "The guards are pulling out, and burn what they cannot carry. Half of the tribe takes it for a trap."
    ),
    "soothes": _(
        "The Watchers are making themselves liked today. Whoever causes trouble spoils it for "
        "everyone, and people say so."
    ),
    "mends": _(
        "Work crews and lamps are everywhere. One of the wrecks on the crew's way is less dead than it looks."
    ),
    "other": _(
        "The Watchers are busy with plans of their own, right where the crew must pass. Show a "
        "sign of it first, and the machines only then."
    ),
    "none": _(
        "No machines are near but the usual few. Give the crew one mistake for free; the second brings more."
    ),
    "unknown": _("Nobody knows what the Watchers are doing here. When a roll goes badly, machines turn up."),
}

# Each general list from here on needs more lines than `complications.REST` has rounds.
# All but `ANY_MACHINES` also serve after the Watchers broke, so no machine is at work in them.
# These snags fit any operation that does the Watchers no direct harm.
QUIET_SNAGS = (
    _("The one who knows the way will go only after a funeral, and the whole tribe will be at it."),
    _("The password was changed this morning. The crew have yesterday's."),
    _("Someone has been here already, claiming to be the Resistance, and has left with the winter stores."),
    _("A child has followed the crew all the way, and is being searched for with lanterns."),
    _("The stream has risen overnight. The only dry crossing leads through a wedding."),
    _("The contact is ill with a fever, and talks in their sleep."),
    _("One of the crew is taken for someone who vanished years ago. The mother is on her way."),
    _("The elders have called everyone together, and will notice a few heads too many."),
    _("The plan was written down after all, and the paper has gone to market around a fish."),
    _("The hiding place has been promised twice. The others are smugglers, and were there first."),
    _("An old friend offers exactly what is needed, and asks to be told everything."),
)
# These snags fit any operation that strikes at something or someone.
VIOLENT_SNAGS = (
    _("The target has been moved. It is now next to the den where the tribe's young sleep."),
    _("The weapons were buried for safety, and someone has planted beans on the spot."),
    _("A stranger with a grudge means to strike at the same target, an hour earlier and badly."),
    _("There are two targets that look alike, and time for one."),
    _("The way in is as the scouts said. The way out was bricked up yesterday."),
    _("The guide wants to come along to the end, and does not mean to come back."),
    _("The wind has turned. Every sound and all the smoke will drift the wrong way."),
    _("Beside the target lies a list of those who were taken, and where to. There is no time for both."),
    _("The lookout whom the crew must get past once saved the life of one of them."),
    _("The fog that was to cover everything lifts when the job is half done."),
    _("Someone has painted the hour of the attack on the fence, out of sheer pride."),
)
# These lines fit a tribe in any mood.
ANY_LOCALS = (
    _("A family will open its door, if the crew take their eldest away with them."),
    _("Today is a day of mourning. Nobody may speak above a whisper, or be seen to hurry."),
    _("Stores have gone missing, and strangers are the first to be suspected."),
    _("The elders want to be asked first. Asking them properly takes half the night."),
    _("Someone here has a song about the crew, with their real names in it."),
    _("A widow blames the Resistance for her loss, and follows the crew about, saying so."),
    _("A trader knows what the crew are here for, and names a price for forgetting it."),
    _("A cough is going round. The healer needs something that is kept only in the towers."),
    _("Two neighbours have each denounced the other, and both want the crew as witnesses."),
    _("A seer has foretold that strangers will bring fire. People are watching what the crew carry."),
    _("Guests must eat before they may ask for anything, and their hosts have nothing left."),
)
# These lines fit a mission to which no other cell has come.
ALONE = (
    _("There is more to carry than the crew have paws. Something must stay behind."),
    _("A volunteer turns up whom nobody sent, and nobody can vouch for."),
    _("Two things must happen at the same moment, far apart. The crew have to split up."),
    _("Nobody knows where the crew are tonight. If they are trapped, nobody will come."),
    _("The only map is a child's drawing, and it is right about most things."),
    _("The contact expected twenty fighters, and has to be talked into going on."),
    _("There is nobody to cause a distraction. One of the crew has to be it."),
    _("The crew find someone hurt on the way, and have nobody to send back with them."),
    _("A door stays open only while somebody holds it."),
    _("The safe den has a fresh mark of the Resistance on it, drawn slightly wrong."),
    _("With nobody to relieve them, the crew have not slept for two nights."),
)
# These lines fit any cell that helps.
HELPED = (
    _("%(cell)s arrives late, and will not say what kept them."),
    _("%(cell)s has a plan of its own, and has already begun."),
    _("%(cell)s has brought a newcomer, who has never been in danger before."),
    _("Someone in %(cell)s is hiding a wound, and it is getting worse."),
    _("%(cell)s believes that one of the crew is a traitor."),
    _("%(cell)s has learnt the signals the wrong way round."),
    _("Two in %(cell)s are no longer speaking, and the plan needs them side by side."),
    _("%(cell)s has promised to bring someone out, and tells the crew only now."),
    _("%(cell)s was followed here, by someone on foot."),
    _("%(cell)s wants the most dangerous part, to make up for something."),
    _("%(cell)s carries a piece of a machine for luck. It has begun to blink."),
)
# These lines fit the few machines that are in every habitat, whatever else the Watchers do there.
ANY_MACHINES = (
    _("A walker has broken down across the path. It cannot move, but it can still see."),
    _("A small drone takes to one of the crew, and follows at a polite distance."),
    _("The loudspeakers read out a list of names. One of them is a player's."),
    _("The lamps fail for a hundred heartbeats, and then come back twice as bright."),
    _("A feed cart arrives at the wrong hour. It is a way in, but nobody knows where it goes next."),
    _("A machine stops the crew, and asks a question that it seems to have thought of itself."),
    _("The gates close for a test, with the crew on both sides of them."),
    _("The paths have been sprayed against fleas. Every footprint glows until morning."),
    _("A machine that tends the sick notices a limp, and insists on helping."),
    _("An old camera that everyone took for dead turns its head."),
    _("An alarm goes off for something else entirely. The machines' shortest way leads past the crew."),
)
# These lines take the machines' place once the Watchers are broken.
WRECKS = (
    _("A fallen hulk lies across the only path, and creaks whenever somebody climbs it."),
    _("Youngsters have made a den in a wreck, and defend it against everyone."),
    _("A gate jammed when the power failed. What the crew need is behind it."),
    _("Something leaks from a dead tower into the stream, and nobody knows what it is."),
    _("Two families claim the same heap of scrap, and the way leads right through it."),
    _("An old servant of the Watchers still polishes a wreck every day, and lets nobody near it."),
    _("The fence has come down in coils. The wire lies hidden in the long grass."),
    _("A tower leans further with every gust, right above the meeting place."),
    _("Someone has found the Watchers' files, and sells them one name at a time."),
    _("The pumps have stopped for good, and the low path is under water."),
    _("Word goes round that one of the wrecks has moved. It has not, but nobody will go that way."),
)
