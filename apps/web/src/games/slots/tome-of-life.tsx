import { Flame } from '../../art/arcade.js';
import { Eye, Flask, Moon, Tome } from '../../art/relics.js';
import { Gem } from '../../art/table.js';
import { stripSlot } from './strip-slot.js';

export default stripSlot({
  wild: { name: 'Wild', art: <Tome /> },
  scatter: { name: 'Scatter', art: <Moon /> },
  one: { name: 'Elixir', art: <Flask fill="#45e0a0" /> },
  two: { name: 'Flame', art: <Flame /> },
  three: { name: 'Eye', art: <Eye fill="#a06bff" /> },
  four: { name: 'Ruby', art: <Gem fill="#ff4560" /> },
  five: { name: 'Amethyst', art: <Gem fill="#b077ff" /> },
});
