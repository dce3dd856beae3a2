// Made from the games' own schemas by `UPDATE_GOLDEN=1 npm test -- game-types`. Do not edit it.

export interface GameTypes {
  baccarat: {
    options: { bets: { on: 'player' | 'banker' | 'tie'; amount: string }[] };
    params: GameTypes['baccarat']['options'];
    state: Record<string, never>;
    draw: {
      /** All six, of which the hands may use fewer. */
      cards: string[];
      player: string[];
      banker: string[];
      winner: 'player' | 'banker' | 'tie';
    };
    move: never;
  };
  blackjack: {
    options: Record<string, never>;
    params: GameTypes['blackjack']['options'];
    state: {
      /** Only the first, until the round is over. */
      dealer: string[];
      dealerTotal: number;
      hands: { cards: string[]; total: number; doubled: boolean }[];
      /** The index of the hand whose turn it is. */
      activeHand: number | null;
      insured: boolean;
    };
    draw: { cards: string[] };
    move:
      | { type: 'hit' }
      | { type: 'stand' }
      | { type: 'double' }
      | { type: 'split' }
      | { type: 'insurance'; take: boolean };
  };
  'blue-samurai': {
    options: Record<string, never>;
    params: GameTypes['blue-samurai']['options'];
    state: Record<string, never>;
    draw: {
      /** The paid spin, and all that it led to. */
      spins: {
        type: 'regular' | 'bonus' | 'special';
        /** Down each reel, left to right. */
        tiles: string[];
        multiplier: string;
        wins: {
          /** From 1. A prize that is on no line has none. */
          line?: number;
          symbol: string;
          count: number;
          /** What the rules put on the prize in the paytable. */
          multiplier: string;
          /** In stakes. */
          pays: string;
        }[];
        /** In stakes. */
        pays: string;
        /** How many this spin awards. */
        freeSpins?: number;
      }[];
      multiplier: string;
      /** The multiplier, exactly. */
      fraction: string;
    };
    move: never;
  };
  cases: {
    options: { difficulty: 'easy' | 'medium' | 'hard' | 'expert' };
    params: GameTypes['cases']['options'];
    state: Record<string, never>;
    draw: { multiplier: string };
    move: never;
  };
  'diamond-poker': {
    options: Record<string, never>;
    params: GameTypes['diamond-poker']['options'];
    state: Record<string, never>;
    draw: {
      dealer: ('green' | 'purple' | 'yellow' | 'red' | 'cyan' | 'orange' | 'blue')[];
      player: ('green' | 'purple' | 'yellow' | 'red' | 'cyan' | 'orange' | 'blue')[];
    };
    move: never;
  };
  diamonds: {
    options: Record<string, never>;
    params: GameTypes['diamonds']['options'];
    state: Record<string, never>;
    draw: { gems: ('green' | 'purple' | 'yellow' | 'red' | 'cyan' | 'orange' | 'blue')[] };
    move: never;
  };
  dice: {
    options: {
      /** From 0.01 to 98 for "below", and from 2 to 99.99 for "above". */
      target: string;
      condition: 'above' | 'below';
    };
    params: GameTypes['dice']['options'];
    state: Record<string, never>;
    draw: {
      /** From 0.00 to 100.00. */
      roll: string;
    };
    move: never;
  };
  'dragon-tower': {
    options: { difficulty: 'easy' | 'medium' | 'hard' | 'expert' | 'master'; moves?: { type: 'pick'; tile: number }[] };
    params: GameTypes['dragon-tower']['options'];
    state: {
      picks: number[];
      /** How many have been climbed. */
      levels: number;
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
      /** The prize if the next move is survived. Null if there is none. */
      nextMultiplier: string | null;
      /** The chance of surviving it. */
      nextChance: string | null;
    };
    draw: {
      /** The tiles with an egg, level by level. */
      eggs: number[][];
    };
    move: { type: 'pick'; tile: number } | { type: 'cashout' };
  };
  flip: {
    options: { moves?: { type: 'call'; side: 'heads' | 'tails' }[] };
    params: GameTypes['flip']['options'];
    state: {
      flips: ('heads' | 'tails')[];
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
      /** The prize if the next move is survived. Null if there is none. */
      nextMultiplier: string | null;
      /** The chance of surviving it. */
      nextChance: string | null;
    };
    draw: { flips: ('heads' | 'tails')[] };
    move: { type: 'call'; side: 'heads' | 'tails' } | { type: 'cashout' };
  };
  hanabi: {
    options: Record<string, never>;
    params: GameTypes['hanabi']['options'];
    state: Record<string, never>;
    draw: {
      /** The paid spin, and all that it led to. */
      spins: {
        /** Down each reel, left to right. */
        cells: string[];
        multiplier: string;
        wins: {
          /** From 1. A prize that is on no line has none. */
          line?: number;
          symbol: string;
          count: number;
          /** What the rules put on the prize in the paytable. */
          multiplier: string;
          /** In stakes. */
          pays: string;
        }[];
        /** In stakes. */
        pays: string;
        /** How many this spin awards. */
        freeSpins?: number;
      }[];
      multiplier: string;
      /** The multiplier, exactly. */
      fraction: string;
    };
    move: never;
  };
  hilo: {
    options: {
      startCard:
        | '2D'
        | '2H'
        | '2S'
        | '2C'
        | '3D'
        | '3H'
        | '3S'
        | '3C'
        | '4D'
        | '4H'
        | '4S'
        | '4C'
        | '5D'
        | '5H'
        | '5S'
        | '5C'
        | '6D'
        | '6H'
        | '6S'
        | '6C'
        | '7D'
        | '7H'
        | '7S'
        | '7C'
        | '8D'
        | '8H'
        | '8S'
        | '8C'
        | '9D'
        | '9H'
        | '9S'
        | '9C'
        | '10D'
        | '10H'
        | '10S'
        | '10C'
        | 'JD'
        | 'JH'
        | 'JS'
        | 'JC'
        | 'QD'
        | 'QH'
        | 'QS'
        | 'QC'
        | 'KD'
        | 'KH'
        | 'KS'
        | 'KC'
        | 'AD'
        | 'AH'
        | 'AS'
        | 'AC';
    };
    params: GameTypes['hilo']['options'];
    state: {
      /** A rank and a suit, such as "10H". */
      card: string;
      /** Those dealt so far. */
      cards: string[];
      skipsLeft: number;
      /** Of each guess that is on offer. */
      chances: { higher?: string; higherOrEqual?: string; equal?: string; lowerOrEqual?: string; lower?: string };
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
    };
    draw: { cards: string[] };
    move:
      | { type: 'guess'; guess: 'higher' | 'higherOrEqual' | 'equal' | 'lowerOrEqual' | 'lower' }
      | { type: 'skip' }
      | { type: 'cashout' };
  };
  keno: {
    options: { picks: number[]; risk: 'classic' | 'low' | 'medium' | 'high' };
    params: GameTypes['keno']['options'];
    state: Record<string, never>;
    draw: { drawn: number[] };
    move: never;
  };
  limbo: {
    options: {
      /** From 1.01 to 1000000. */
      target: string;
    };
    params: GameTypes['limbo']['options'];
    state: Record<string, never>;
    draw: { result: string };
    move: never;
  };
  mines: {
    options: { size?: number; mines: number; moves?: { type: 'reveal'; tile: number }[] };
    params: { size: number; mines: number; moves?: { type: 'reveal'; tile: number }[] };
    state: {
      /** The safe tiles found so far. */
      revealed: number[];
      exploded: number | null;
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
      /** The prize if the next move is survived. Null if there is none. */
      nextMultiplier: string | null;
      /** The chance of surviving it. */
      nextChance: string | null;
    };
    draw: {
      /** Tiles, counted from 0, row by row. */
      mines: number[];
    };
    move: { type: 'reveal'; tile: number } | { type: 'cashout' };
  };
  plinko: {
    options: { rows: number; risk: 'low' | 'medium' | 'high' | 'expert' };
    params: GameTypes['plinko']['options'];
    state: Record<string, never>;
    draw: { path: ('left' | 'right')[]; slot: number; multiplier: string };
    move: never;
  };
  pump: {
    options: { difficulty: 'easy' | 'medium' | 'hard' | 'expert'; moves?: { type: 'pump' }[] };
    params: GameTypes['pump']['options'];
    state: {
      pumps: number;
      popped: boolean;
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
      /** The prize if the next move is survived. Null if there is none. */
      nextMultiplier: string | null;
      /** The chance of surviving it. */
      nextChance: string | null;
    };
    draw: { pops: number[]; safePumps: number };
    move: { type: 'pump' } | { type: 'cashout' };
  };
  'rock-paper-scissors': {
    options: { moves?: { type: 'throw'; hand: 'rock' | 'paper' | 'scissors' }[] };
    params: GameTypes['rock-paper-scissors']['options'];
    state: {
      throws: { house: 'rock' | 'paper' | 'scissors'; result: 'tie' | 'win' | 'loss' }[];
      wins: number;
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
    };
    draw: { hands: ('rock' | 'paper' | 'scissors')[] };
    move: { type: 'throw'; hand: 'rock' | 'paper' | 'scissors' } | { type: 'cashout' };
  };
  roulette: {
    options: {
      bets: {
        on:
          | number
          | number[]
          | 'red'
          | 'black'
          | 'odd'
          | 'even'
          | 'low'
          | 'high'
          | 'dozen1'
          | 'dozen2'
          | 'dozen3'
          | 'column1'
          | 'column2'
          | 'column3';
        amount: string;
      }[];
    };
    params: GameTypes['roulette']['options'];
    state: Record<string, never>;
    draw: { pocket: number };
    move: never;
  };
  'scarab-spin': {
    options: {
      /** The first so many lines share the stake. */
      lines?: number;
    };
    params: {
      /** The first so many lines share the stake. */
      lines: number;
    };
    state: Record<string, never>;
    draw: {
      /** The paid spin, and all that it led to. */
      spins: {
        stops: number[];
        /** Down each reel, left to right. */
        cells: string[];
        multiplier: string;
        wins: {
          /** From 1. A prize that is on no line has none. */
          line?: number;
          symbol: string;
          count: number;
          /** What the rules put on the prize in the paytable. */
          multiplier: string;
          /** In stakes. */
          pays: string;
        }[];
        /** In stakes. */
        pays: string;
        /** How many this spin awards. */
        freeSpins?: number;
      }[];
      multiplier: string;
      /** The multiplier, exactly. */
      fraction: string;
    };
    move: never;
  };
  snakes: {
    options: { difficulty: 'easy' | 'medium' | 'hard' | 'expert' | 'master'; moves?: { type: 'roll' }[] };
    params: GameTypes['snakes']['options'];
    state: {
      rolls: { dice: number[]; total: number }[];
      /** The prize so far. Null before the first move. */
      multiplier: string | null;
    };
    draw: { dice: number[]; totals: number[] };
    move: { type: 'roll' } | { type: 'cashout' };
  };
  'tome-of-life': {
    options: {
      /** The first so many lines share the stake. */
      lines?: number;
    };
    params: {
      /** The first so many lines share the stake. */
      lines: number;
    };
    state: Record<string, never>;
    draw: {
      /** The paid spin, and all that it led to. */
      spins: {
        stops: number[];
        /** Down each reel, left to right. */
        cells: string[];
        multiplier: string;
        wins: {
          /** From 1. A prize that is on no line has none. */
          line?: number;
          symbol: string;
          count: number;
          /** What the rules put on the prize in the paytable. */
          multiplier: string;
          /** In stakes. */
          pays: string;
        }[];
        /** In stakes. */
        pays: string;
        /** How many this spin awards. */
        freeSpins?: number;
      }[];
      multiplier: string;
      /** The multiplier, exactly. */
      fraction: string;
    };
    move: never;
  };
  'video-poker': {
    options: Record<string, never>;
    params: GameTypes['video-poker']['options'];
    state: {
      hand: string[];
      category:
        | 'nothing'
        | 'jacksOrBetter'
        | 'twoPair'
        | 'threeOfAKind'
        | 'straight'
        | 'flush'
        | 'fullHouse'
        | 'fourOfAKind'
        | 'straightFlush'
        | 'royalFlush';
      /** Null until the draw. */
      held: number[] | null;
    };
    draw: { deck: string[] };
    move: { type: 'draw'; hold: number[] };
  };
  wheel: {
    options: { segments: 10 | 20 | 30 | 40 | 50; risk: 'low' | 'medium' | 'high' };
    params: GameTypes['wheel']['options'];
    state: Record<string, never>;
    draw: { index: number; multiplier: string };
    move: never;
  };
  crash: {
    options: {
      /** From 1.01 to 1000000. */
      target?: string;
      /** The number of the table's round that the bet is for. Any other round refunds it. */
      round?: number;
    };
    params: GameTypes['crash']['options'];
    state: Record<string, never>;
    draw: { point: string };
    move: { type: 'cashout' };
  };
  slide: {
    options: {
      /** From 1.01 to 1000000. */
      target: string;
      /** The number of the table's round that the bet is for. Any other round refunds it. */
      round?: number;
    };
    params: GameTypes['slide']['options'];
    state: Record<string, never>;
    draw: { point: string };
    move: never;
  };
}
