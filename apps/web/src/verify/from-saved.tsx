import { useId, useState } from 'preact/hooks';
import { TextField } from '../ui/fields.js';
import { Alert, Loaded, useLoad } from '../ui/load.js';
import { SEED_LENGTH } from './inputs.js';
import { RoundReport } from './round-report.js';
import { readFile, readSaved, unpack } from './saved-text.js';

/** A round that is pasted, chosen as a file, or `packed` in the page's link. */
export function FromSaved({ packed }: { packed?: string }) {
  const id = useId();
  const [text, setText] = useState('');
  const [fileFault, setFileFault] = useState<unknown>();
  const [serverSeed, setServerSeed] = useState('');
  const [commitment, setCommitment] = useState('');
  const saved = useLoad(async () => {
    if (text.trim() !== '') return { json: await readSaved(text) };
    return packed ? { json: await unpack(packed) } : undefined;
  }, [text, packed]);

  function enter(entered: string, fault?: unknown) {
    setText(entered);
    setFileFault(fault);
  }

  function choose(file?: File) {
    if (file)
      readFile(file).then(
        (read) => enter(read, read.trim() ? undefined : 'the file is empty'),
        (fault: unknown) => enter('', fault),
      );
  }

  const form = (
    <section class="card" aria-label="The saved round">
      <div class="columns">
        <div class="field">
          <label for={`${id}-text`}>A round's link, or its JSON, events or receipt</label>
          <textarea
            id={`${id}-text`}
            rows={9}
            spellcheck={false}
            value={text}
            onInput={(event) => enter(event.currentTarget.value)}
          />
        </div>
        <div class="stack">
          <div class="field">
            <label for={`${id}-file`}>Or a file, of up to 8 MiB</label>
            <input id={`${id}-file`} type="file" onChange={(event) => choose(event.currentTarget.files?.[0])} />
          </div>
          <TextField
            label="Server seed, if the round lacks it"
            value={serverSeed}
            set={setServerSeed}
            maxLength={SEED_LENGTH}
          />
          <TextField
            label="The commitment that you were shown, if you kept it"
            value={commitment}
            set={setCommitment}
            maxLength={SEED_LENGTH}
          />
        </div>
      </div>
      {fileFault !== undefined && <Alert error={fileFault} />}
    </section>
  );
  const report = (
    <Loaded from={saved}>
      {(read) =>
        read && (
          <RoundReport saved={read.json} serverSeed={serverSeed || undefined} commitment={commitment || undefined} />
        )
      }
    </Loaded>
  );
  // Whoever followed a link came for the verdict.
  return <>{packed ? [report, form] : [form, report]}</>;
}
