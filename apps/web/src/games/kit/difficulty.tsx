import { Select } from '../../ui/fields.js';

export type Difficulty = { difficulty: string };

/** The options of a game whose paytables are by difficulty. */
export function DifficultyOptions(props: { params: Difficulty; paytables: object; set: (params: Difficulty) => void }) {
  const { params, paytables, set } = props;
  return (
    <Select
      label="Difficulty"
      value={params.difficulty}
      options={Object.keys(paytables)}
      set={(difficulty) => set({ difficulty })}
    />
  );
}
