import type { Launch, Round } from '@croupier/contracts';
import { useState } from 'preact/hooks';
import { msg } from '../../language/messages.js';
import { Form } from '../../ui/form.js';
import { moment } from '../../ui/format.js';
import { useDesk } from '../desk.js';
import { Copyable } from '../kit/copyable.js';

export function SharedLink({ id, brand }: Pick<Round, 'id' | 'brand'>) {
  const client = useDesk().staffOf(brand);
  const [link, setLink] = useState<Launch>();
  return (
    <>
      <Form
        action={msg('Make a link to this round')}
        tone="plain"
        onSubmit={async () => setLink(await client.roundLink(id))}
      />
      {link && (
        <Copyable
          label={msg("The round's link")}
          text={link.url}
          hint={msg('Whoever has it can see this round and nothing else, until {time}.', {
            time: moment(link.expiresAt),
          })}
        />
      )}
    </>
  );
}
