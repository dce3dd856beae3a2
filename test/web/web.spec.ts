// One file, so that all of these share one server and one browser. They run in this order.
import './suites/first-visit.js';
import './suites/every-game.js';
import './suites/boards.js';
import './suites/mines.js';
import './suites/keyboard.js';
import './suites/money.js';
import './suites/slips.js';
import './suites/autobet.js';
import './suites/language.js';
import './suites/history.js';
import './suites/account.js';
import './suites/verify.js';
import './suites/tables.js';
import './suites/slots.js';
import './suites/new-terms.js';
import './suites/without-demo.js';
