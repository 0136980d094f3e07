"""The markup of forums and chats. Each writes a story's own formatting, and keeps all other text as text."""

import re
from collections.abc import Callable, Iterable, Iterator

from markdown_it.common.normalize_url import normalizeLink
from markdown_it.tree import SyntaxTreeNode

from operations.features.by_post.notices import discord_text
from operations.features.setting_up.tribe_tables.markup import JOINER
from operations.features.setting_up.tribe_tables.writing import escape_bbcode, escape_markdown
from operations.features.story.chronicle.prose import as_tree

MAILTO = "mailto:"
# This matches an address in running text. Closing punctuation belongs to the sentence, unless it closes a
# bracket of the address.
_ADDRESS = re.compile(r"(\bhttps?://(?:[^\s<>\[\]()`|\\\"“”]|\([\w%.,-]*\))+(?<![.,:;!?'*]))", re.IGNORECASE)


def _keeping_spaces(escape: Callable[[str], str], text: str) -> str:
    """The escape functions strip their text, which would lose the spaces between a story's parts."""
    if text.isspace():
        return " "
    return " " * text[:1].isspace() + escape(text) + " " * text[-1:].isspace()


def _indented(first: str, further: str, text: str) -> str:
    return first + text.replace("\n", f"\n{further}")


class Dialect:
    line_break = "\n"

    def escape(self, text: str) -> str:
        raise NotImplementedError

    def styled(self, style: str, inner: str) -> str:
        raise NotImplementedError

    def link(self, address: str, label: str = "") -> str:
        raise NotImplementedError

    def code(self, text: str) -> str:
        return _keeping_spaces(self.escape, text)

    def code_block(self, text: str) -> str:
        return "\n".join(map(self.escape, text.split("\n")))

    def quote(self, inner: str) -> str:
        return _indented("> ", "> ", inner)

    def items(self, items: Iterable[str], start: int | None = None) -> str:
        marked = (("- " if start is None else f"{start + n}. ", item) for n, item in enumerate(items))
        return "\n".join(_indented(mark, " " * len(mark), item) for mark, item in marked)

    def join(self, parts: Iterable[str]) -> str:
        return "".join(parts)

    def story(self, author: str, text: str) -> str:
        return f"{self.styled('strong', self.escape(author))}:\n\n{self._blocks(as_tree(text))}"

    def _blocks(self, parent: SyntaxTreeNode) -> str:
        tight = parent.type == "list_item" and any(child.hidden for child in parent.children)
        return ("\n" if tight else "\n\n").join(map(self._block, parent.children))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "paragraph":
                return self._inline(node.children[0])
            case "heading":
                inner = self._inline(node.children[0], {"strong"})
                return inner and self.styled("strong", inner)
            case "blockquote":
                return self.quote(self._blocks(node))
            case "bullet_list":
                return self.items(map(self._blocks, node.children))
            case "ordered_list":
                return self.items(map(self._blocks, node.children), int(node.attrs.get("start", 1)))
            case "hr":
                return "———"
        return self.code_block(node.content.rstrip("\n"))

    def _inline(self, parent: SyntaxTreeNode, within: Iterable[str] = ()) -> str:
        return self.join(part for node in parent.children for part in self._parts(node, {*within}))

    def _parts(self, node: SyntaxTreeNode, within: set[str]) -> Iterator[str]:
        match node.type:
            case "em" | "strong" | "s":
                inner = self._inline(node, within | {node.type})
                yield inner if node.type in within else self.styled(node.type, inner)
            case "link":
                label = "" if node.markup == "autolink" else self._inline(node, within | {"link"})
                yield self.link(str(node.attrs["href"]), label)
            case "softbreak" | "hardbreak":
                yield self.line_break
            case "code_inline":
                yield self.code(node.content)
            case _:
                for place, part in enumerate(
                    [node.content] if "link" in within else _ADDRESS.split(node.content)
                ):
                    yield self.link(normalizeLink(part)) if place % 2 else _keeping_spaces(self.escape, part)


_MARKS = {"em": "*", "strong": "**", "s": "~~"}


def _fence(text: str, least: int) -> str:
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`*", text)))


class Markdown(Dialect):
    line_break = "  \n"

    def escape(self, text: str) -> str:
        # Digits and these signs would begin a heading or a list, and "!" before a link makes a picture.
        return re.sub(r"^\d+(?=[.)])|^(?=[#+=-])|(?=!$)", r"\g<0>\\", escape_markdown(text))

    def styled(self, style: str, inner: str) -> str:
        return f"{_MARKS[style]}{inner}{_MARKS[style]}"

    def link(self, address: str, label: str = "") -> str:
        return f"[{label}](<{address}>)" if label else f"<{address}>"

    def code(self, text: str) -> str:
        return f"{_fence(text, 1)} {text} {_fence(text, 1)}" if "`" in text else f"`{text}`"

    def code_block(self, text: str) -> str:
        return f"{_fence(text, 3)}\n{text}\n{_fence(text, 3)}"


class BBCode(Dialect):
    def escape(self, text: str) -> str:
        # Addresses are not escaped: a joiner would break them, and they hold no bracket to make a tag.
        parts = enumerate(_ADDRESS.split(text.strip()))
        return "".join(part if place % 2 else _keeping_spaces(escape_bbcode, part) for place, part in parts)

    def styled(self, style: str, inner: str) -> str:
        tag = {"em": "i", "strong": "b", "s": "s"}[style]
        return f"[{tag}]{inner}[/{tag}]"

    def link(self, address: str, label: str = "") -> str:
        tag = "url"
        if address.lower().startswith(MAILTO):
            tag, address = "email", address[len(MAILTO) :]
        return f"[{tag}={address}]{label}[/{tag}]" if label else f"[{tag}]{address}[/{tag}]"

    def code_block(self, text: str) -> str:
        return "[code]" + text.replace("[", f"[{JOINER}") + "[/code]"

    def quote(self, inner: str) -> str:
        return f"[quote]{inner}[/quote]"

    def items(self, items: Iterable[str], start: int | None = None) -> str:
        return "\n".join(["[list]" if start is None else "[list=1]", *(f"[*]{i}" for i in items), "[/list]"])


class PhpBB(BBCode):
    _TAG_OR_LETTER = re.compile(rf"\[(url|email)\].*?\[/\1\]|\[(?!{JOINER})[^\]]*\]|(.{JOINER}?)")

    def styled(self, style: str, inner: str) -> str:
        if style != "s":
            return super().styled(style, inner)
        # phpBB has no [s] tag, so each letter gets a combining stroke.
        return self._TAG_OR_LETTER.sub(lambda found: found[0] + "\u0336" * bool(found[2]), inner)


class Discord(Dialect):
    """Every line fits a message and closes its own marks, so that a post can be cut between any two."""

    # The other 200 characters of a message are kept for marks and indents.
    ROOM = discord_text.MAX_LENGTH - 200

    def escape(self, text: str) -> str:
        return "\n".join(map(discord_text.escape, self._pieces(text)))

    def _pieces(self, text: str) -> Iterator[str]:
        # Escaping can double a character's length, and an emoji counts twice.
        most = self.ROOM // 2
        while text:
            cut = len(text) if len(text) <= most else text.rfind(" ", 1, most) + 1 or most
            yield text[:cut]
            text = text[cut:]

    def styled(self, style: str, inner: str) -> str:
        lines = (line.strip() for line in inner.split("\n"))
        return "\n".join(line and f"{_MARKS[style]}{line}{_MARKS[style]}" for line in lines)

    def link(self, address: str, label: str = "") -> str:
        if address.lower().startswith(MAILTO) or len(address) > self.ROOM // 3:
            shown = self.escape(address.removeprefix(MAILTO))
        else:
            shown = f"<{re.sub('@(?=everyone|here)', '%40', address)}>"
        return self.join([label, f" ({shown})"]) if label else shown

    def join(self, parts: Iterable[str]) -> str:
        text = ""
        for part in parts:
            line = text.rpartition("\n")[2] + part.partition("\n")[0]
            text += "\n" * (discord_text.length(line) > self.ROOM) + part
        return text
