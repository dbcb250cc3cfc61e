// Starts the page. Each module sets up its own part as it loads, and the first two come first
// because the others draw into the views and boards that they show.

import "./frame.js";
import "./board.js";
import "./wired.js";
import "./data.js";
import "./transport.js";
import "./world.js";
import "./editing/editing.js";
import "./editing/problems.js";
import "./editing/numbers.js";
import "./editing/changes.js";
import "./editing/completion.js";
import "./editing/breakpoints.js";
import "./serial.js";
import "./story.js";
import "./sound.js";
import "./keys.js";
import { connect } from "./link.js";
import { begin, setUpRunning } from "./running.js";

setUpRunning();
connect(begin);
