import { defineSlotMath } from '../slots/slot.math.js';
import { scarabSpin, tomeOfLife } from './scarab-spin.js';

const examples = () => [{ lines: 20 }, { lines: 3 }, { lines: 1 }];

export const scarabSpinMath = defineSlotMath(scarabSpin, { examples });
export const tomeOfLifeMath = defineSlotMath(tomeOfLife, { examples });
