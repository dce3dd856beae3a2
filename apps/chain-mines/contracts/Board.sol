// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

/// @title Where the mines are
/// @notice Cells count from 0, row by row. `libs/fairness/src/onchain-board.ts` is the same in TypeScript.
library Board {
    /// @dev The word is public and the secret is not, so no reader of the chain can compute this in mid-game.
    /// The secret is committed to before the word exists, so the house cannot choose it either.
    function seedOf(bytes32 secret, uint256 word, uint256 gameId) internal pure returns (bytes32) {
        return keccak256(abi.encode(secret, word, gameId));
    }

    /// @dev Needs `count < cells <= 64`. The fullest board, 63 mines of 64, takes 240 hashes on average.
    /// @return mines The cells, in the order in which they were drawn.
    /// @return mask The same cells, as one bit each.
    function place(bytes32 seed, uint8 cells, uint8 count) internal pure returns (uint8[] memory mines, uint64 mask) {
        mines = new uint8[](count);
        uint256 placed = 0;
        for (uint256 i = 0; placed < count; ++i) {
            uint8 cell = uint8(uint256(keccak256(abi.encode(seed, i))) % cells);
            if (has(mask, cell)) continue;
            mask = add(mask, cell);
            mines[placed++] = cell;
        }
    }

    function has(uint64 mask, uint8 cell) internal pure returns (bool) {
        return (mask >> cell) & 1 == 1;
    }

    function add(uint64 mask, uint8 cell) internal pure returns (uint64) {
        return mask | (uint64(1) << cell);
    }
}
