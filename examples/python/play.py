"""Plays dice and Mines through a client that is generated from the server's OpenAPI document.

docs/integrators/client.md has the commands that generate it and run this.
"""

import os
import sys
from uuid import uuid4

from croupier_client import AuthenticatedClient, models
from croupier_client.api.rounds import rounds_act, rounds_place
from croupier_client.api.sessions import sessions_create
from croupier_client.api.wallet import wallet_deposit

url = sys.argv[1]


def expect(kind, answer):
    """A refusal comes as a Problem, and an answer that is late as a Pending."""
    if not isinstance(answer, kind):
        sys.exit(f"expected a {kind.__name__}, and got {answer}")
    return answer


operator = AuthenticatedClient(url, token=os.environ["CROUPIER_OPERATOR_KEY"])
funds = models.WalletDepositBody(amount="10", currency="USD")
expect(models.TransferReceipt, wallet_deposit.sync("ann", client=operator, body=funds, idempotency_key=str(uuid4())))
session = sessions_create.sync(client=operator, body=models.SessionsCreateBody(player_id="ann"))
player = AuthenticatedClient(url, token=expect(models.Session, session).token)


def place(bet):
    return rounds_place.sync(client=player, body=bet, idempotency_key=str(uuid4()))


over_half = models.DiceParams(target="50.50", condition=models.DiceParamsCondition.ABOVE)
dice = expect(
    models.DiceRound,
    place(models.DiceBet(game=models.DiceBetGame.DICE, amount="1", currency="USD", params=over_half)),
)
print(f"dice: rolled {dice.draw.roll}, paid {dice.payout}")

board = models.MinesParams(mines=3)
mines = expect(
    models.MinesRound,
    place(models.MinesBet(game=models.MinesBetGame.MINES, amount="1", currency="USD", params=board)),
)
reveal = models.MinesRevealAction(type_=models.MinesRevealActionType.REVEAL, tile=12, step=mines.step)
mines = expect(models.MinesRound, rounds_act.sync(mines.id, client=player, body=reveal))
for action in mines.actions:
    if isinstance(action, models.MinesCashoutAction):
        mines = expect(models.MinesRound, rounds_act.sync(mines.id, client=player, body=action))
print(f"mines: revealed {mines.state.revealed}, mines at {mines.draw.mines}, paid {mines.payout}")
