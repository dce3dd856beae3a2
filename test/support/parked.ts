/** A fault that parks every change to a player's account, and that an operator can mend. */
export const BREAK_ACCOUNTS = `ALTER TABLE wallet.accounts ADD CONSTRAINT broken CHECK (player_id NOT LIKE 'unlucky%') NOT VALID`;
export const MEND_ACCOUNTS = 'ALTER TABLE wallet.accounts DROP CONSTRAINT broken';
