import type { Check, VerifiedRound } from '@croupier/audit';
import { explain } from '../ui/explain.js';
import { words } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { MARKS, type Tone, Verdict } from '../ui/verdict.js';

const VERDICTS: Record<VerifiedRound['verdict'], [Tone, title: string, text: string]> = {
  verified: ['good', 'Verified', 'This round is exactly what its seeds and its rules give.'],
  partial: ['dim', 'Checked in part', 'Nothing is wrong so far, but not every check could be made.'],
  unchecked: ['dim', 'Not checked yet', "The checks need the round's seed or hash, which is still secret."],
  mismatch: ['bad', 'This round fails', 'It is not what its seeds and its rules give.'],
};

const STATUSES: Record<Check['status'], [Tone, string]> = {
  ok: ['good', 'passed'],
  mismatch: ['bad', 'failed'],
  unchecked: ['dim', 'not checked'],
};

/** The page does by itself what such a note tells a user of the command to do. */
const isForCommandLine = (note: string) => note.includes('--last-hash');

export function Checks({ verdict, checks, notes, warnings }: VerifiedRound) {
  const [tone, title, text] = VERDICTS[verdict];
  return (
    <>
      <Verdict tone={tone} title={title}>
        {text}
      </Verdict>
      <ul class="checks">
        {Object.entries<Check>({ ...checks }).map(([name, { status, detail }]) => {
          const [tone, outcome] = STATUSES[status];
          return (
            <li class={tone}>
              <Icon name={MARKS[tone]} />
              <div>
                <strong>
                  {words(name)} {outcome}
                </strong>
                <p>{explain(detail)}</p>
              </div>
            </li>
          );
        })}
      </ul>
      <Remarks of={[...warnings, ...notes.filter((note) => !isForCommandLine(note))]} />
    </>
  );
}

export function CommitmentVerdict({ of, matches }: { of: string; matches?: boolean }) {
  if (matches === undefined) return null;
  return (
    <Verdict
      tone={matches ? 'good' : 'bad'}
      title={`The ${of} ${matches ? 'matches' : 'does not match'} the commitment`}
    />
  );
}

export function Remarks({ of }: { of: (string | undefined)[] }) {
  return <>{of.map((remark) => remark && <p class="remark">{explain(remark)}</p>)}</>;
}
