// The back office has a server to itself, since it sets rates and stops play. These run in this order.
import './office/access.js';
import './office/dashboard.js';
import './office/players.js';
import './office/finance.js';
import './office/house.js';
import './office/health.js';
