// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @dev A multiplier of one, in basis points.
uint256 constant ONE_BPS = 10_000;

/// @notice What a deployment promises. None of it can change.
struct Terms {
    /// The board is `size` by `size`.
    uint8 size;
    /// In parts per million.
    uint32 houseEdgePpm;
    /// The most that a game pays, as a multiple of its stake.
    uint32 winCapBps;
    uint96 minStake;
    uint96 maxStake;
    /// How long a game waits for its VRF word.
    uint32 wordSeconds;
    /// How long the house has to answer a pick.
    uint32 answerSeconds;
}

enum Status {
    None,
    WaitingForVrf,
    Active,
    CashedOut,
    Busted,
    Refunded
}

/// @notice Why a game ended.
enum Ending {
    None,
    /// The player cashed out.
    Player,
    /// The last safe cell was opened, or the win cap was reached.
    Top,
    Mine,
    /// The house missed its deadline.
    HouseLate,
    /// The VRF word missed its deadline.
    NoWord,
    /// The player made no move for a day.
    Idle
}

/// @dev The fields before `commitment` fill two slots exactly.
struct Game {
    address player;
    uint96 stake;
    Status status;
    Ending ending;
    uint8 mines;
    /// How many cells have been opened.
    uint8 moves;
    /// The cell last picked.
    uint8 pick;
    /// Whether that pick awaits its answer.
    bool pending;
    /// Whether `secret` has been published.
    bool revealed;
    /// The last second for what the game waits on: the word, the house or the player.
    uint40 deadline;
    /// One bit for each opened cell.
    uint64 opened;
    uint96 payout;
    bytes32 commitment;
    uint256 word;
    bytes32 secret;
}
