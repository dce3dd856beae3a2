/* global addEventListener, document */
const element = (id) => document.getElementById(id);
const say = (text) => (element('news').textContent = text);
const frame = element('frame');
let gameOrigin;

async function ask(what, body = {}) {
  const response = await fetch(`/api/${what}`, { method: 'POST', body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Amounts are decimal strings, and may have more decimals than cents. */
const money = (amount, currency) => `${amount.replace(/(\.\d\d)\d+$/, '$1')} ${currency}`;

const showBalance = ({ balance, currency }) => (element('balance').textContent = money(balance, currency));

async function openGame() {
  showBalance(await ask('account'));
  const { url } = await ask('launch', { game: element('game').value, isDemo: element('demo').checked });
  gameOrigin = new URL(url).origin;
  frame.src = url;
}

/** The game then reads the balance and the free rounds again. */
const tellGame = () => frame.contentWindow.postMessage({ type: 'croupier.balanceChanged' }, gameOrigin);

// The wallet is paid before the board has shown the win. These messages wait for the board, so show their balance.
addEventListener('message', ({ source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== gameOrigin || data.mode !== 'real') return;
  if (data.type === 'croupier.ready') say('The game is ready.');
  if (data.type === 'croupier.roundStart') say(`A round has started, for ${money(data.stake, data.currency)}.`);
  if (data.type === 'croupier.roundEnd') say(`The round paid ${money(data.payout, data.currency)}.`);
  if (data.type === 'croupier.balance') showBalance(data);
  if (data.type === 'croupier.deposit') element('cashier').showModal();
});
addEventListener('unhandledrejection', ({ reason }) => say(reason.message));

element('game').onchange = element('demo').onchange = openGame;
element('top-up').onclick = () => element('cashier').showModal();
element('cashier').onsubmit = async ({ submitter }) => {
  if (submitter.id !== 'pay') return;
  await ask('deposit', { amount: element('amount').value });
  if (element('demo').checked) showBalance(await ask('account'));
  else tellGame();
};
element('gift').onclick = async () => {
  await ask('free-rounds', { game: element('game').value });
  say('Five free rounds are yours.');
  tellGame();
};

await openGame();
