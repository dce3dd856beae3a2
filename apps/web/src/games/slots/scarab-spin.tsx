import { Snake } from '../../art/arcade.js';
import { Ankh, Eye, Pyramid, Scarab } from '../../art/relics.js';
import { Coin, Gem } from '../../art/table.js';
import { stripSlot } from './strip-slot.js';

export default stripSlot({
  wild: { name: 'Wild', art: <Scarab /> },
  scatter: { name: 'Scatter', art: <Pyramid /> },
  one: { name: 'Eye', art: <Eye /> },
  two: { name: 'Ankh', art: <Ankh /> },
  three: { name: 'Asp', art: <Snake /> },
  four: { name: 'Lapis', art: <Gem fill="#3f7bff" /> },
  five: { name: 'Gold', art: <Coin side="heads" /> },
});
