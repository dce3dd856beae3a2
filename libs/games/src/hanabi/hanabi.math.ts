import { defineSlotMath } from '../slots/slot.math.js';
import { hanabi } from './hanabi.js';

export const hanabiMath = defineSlotMath(hanabi, { examples: () => [{}] });
