import "./dice.js";
import "./figures.js";
import "./screen.js";
