import "./dice.js";
import "./explaining.js";
import "./figures.js";
import "./opening-post.js";
import "./screen.js";
import "./taps.js";
import "./travelling.js";
import "./welcome.js";
