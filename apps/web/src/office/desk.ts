/** Who sits at the office: what their key may do, and which brand they look at. */
import { OperatorClient } from '@croupier/client';
import type { StaffRole } from '@croupier/contracts';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { GATEWAY } from '../session/connection.js';

interface Me {
  role: StaffRole;
  brand: string | null;
}

/** A person is waiting, so a failure is shown soon, and they decide whether to try again. */
const ATTEMPTS = 2;

export function clientOf(key: string, brand?: string): OperatorClient {
  return new OperatorClient({ url: GATEWAY.url, attempts: ATTEMPTS, key, brand });
}

/** The server has the last word. This only keeps from the screen what it would refuse. */
function rightsOf({ role }: Me, brand?: string) {
  const [isOperator, isWhole] = [role === 'operator', brand === undefined];
  return {
    change: isOperator,
    seePlayers: role !== 'auditor',
    seeAudit: isWhole && role !== 'support',
    seeDeployment: isWhole,
    changeDeployment: isWhole && isOperator,
  };
}

export interface Desk {
  me: Me;
  /** The key's own brand, or the one that a deployment's key has chosen. With none, it looks at all. */
  brand?: string;
  may: ReturnType<typeof rightsOf>;
  staff: OperatorClient;
  /** For one player or record, which belongs to a brand even while the desk looks at all. */
  staffOf: (brand: string) => OperatorClient;
  /** All that the key reaches, whichever brand is chosen. */
  whole: OperatorClient;
}

export function deskOf(key: string, me: Me, chosen?: string): Desk {
  const brand = me.brand ?? chosen;
  const staffOf = (one?: string) => clientOf(key, one);
  return { me, brand, may: rightsOf(me, brand), staff: staffOf(brand), staffOf, whole: staffOf() };
}

export const DeskContext = createContext<Desk | undefined>(undefined);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error('the office is locked');
  return desk;
}
