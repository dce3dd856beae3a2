// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ONE_BPS} from "./Types.sol";

/// @title The multipliers, fixed at deployment
/// @notice After k safe cells a game pays (1 - edge) / P(k safe), rounded down to a basis point and cut at the cap.
abstract contract Paytable {
    uint256 private constant ONE_PPM = 1_000_000;
    uint256 private constant ENTRY_BYTES = 4;

    uint8 internal immutable CELLS;

    mapping(uint256 mines => uint32[] bps) private _rows;

    error WrongTableLength(uint256 expectedBytes);
    error WrongMultiplier(uint256 mines, uint256 opened);
    error MinesOutOfRange(uint8 most);

    /// @dev Each entry is checked, so that a player who reads the edge need not trust the deployer's table.
    /// @param table Big-endian entries, for 1 mine and 1, 2 ... opened cells, then for 2 mines, and so on. As an
    /// array of words, the table of an 8 by 8 board would be over the limit on a deployment's size (EIP-3860).
    constructor(uint8 size, uint32 edgePpm, uint32 capBps, bytes memory table) {
        uint8 cells = size * size;
        CELLS = cells;
        uint256 expectedBytes = (ENTRY_BYTES * cells * (cells - 1)) / 2;
        require(table.length == expectedBytes, WrongTableLength(expectedBytes));

        uint256 offset = 0;
        for (uint256 mines = 1; mines < cells; ++mines) {
            // The ways to choose k cells, and to choose k safe ones.
            (uint256 ways, uint256 safeWays) = (1, 1);
            for (uint256 k = 1; k <= cells - mines; ++k) {
                uint256 uncapped;
                // Nothing here reaches 2^100, and checks would take an 8 by 8 board near the gas limit (EIP-7825).
                unchecked {
                    ways = (ways * (cells - k + 1)) / k;
                    safeWays = (safeWays * (cells - mines - k + 1)) / k;
                    uncapped = (ONE_BPS * (ONE_PPM - edgePpm) * ways) / (ONE_PPM * safeWays);
                }
                uint32 entry = _entryAt(table, offset);
                require(entry == Math.min(uncapped, capBps), WrongMultiplier(mines, k));
                _rows[mines].push(entry);
                offset += ENTRY_BYTES;
            }
        }
    }

    /// @return The multipliers in basis points, for 1, 2 ... opened cells.
    function multipliers(uint8 mines) external view returns (uint32[] memory) {
        _checkMines(mines);
        return _rows[mines];
    }

    function _checkMines(uint8 mines) internal view {
        require(mines > 0 && mines < CELLS, MinesOutOfRange(CELLS - 1));
    }

    function _multiplier(uint8 mines, uint8 opened) internal view returns (uint32) {
        return _rows[mines][opened - 1];
    }

    function _topMultiplier(uint8 mines) internal view returns (uint32) {
        return _multiplier(mines, CELLS - mines);
    }

    function _entryAt(bytes memory table, uint256 offset) private pure returns (uint32 entry) {
        assembly ("memory-safe") {
            entry := shr(224, mload(add(add(table, 32), offset)))
        }
    }
}
