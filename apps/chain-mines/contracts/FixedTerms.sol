// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {ONE_BPS, Terms} from "./Types.sol";

/// @title A deployment's terms, and the limits that hold for every deployment
abstract contract FixedTerms {
    /// @notice How long a player may make no move before anyone can end the game.
    uint32 public constant IDLE_SECONDS = 24 hours;

    /// @dev Written by the constructor alone.
    Terms internal _terms;

    error TermOutOfRange(string term, uint256 least, uint256 most);

    constructor(Terms memory terms_) {
        _checkTerm("size", terms_.size, 3, 8);
        _checkTerm("houseEdgePpm", terms_.houseEdgePpm, 1_000, 250_000);
        // From this it follows that a game's reserve covers a refund.
        _checkTerm("winCapBps", terms_.winCapBps, 2 * ONE_BPS, type(uint32).max);
        // From this it follows that a payout fits its field.
        _checkTerm("maxStake", terms_.maxStake, 1, (type(uint96).max * ONE_BPS) / terms_.winCapBps);
        _checkTerm("minStake", terms_.minStake, 1, terms_.maxStake);
        _checkTerm("wordSeconds", terms_.wordSeconds, 10 minutes, IDLE_SECONDS);
        // The house must be able to wait for finality, and a player must be unable to afford to censor it.
        _checkTerm("answerSeconds", terms_.answerSeconds, 2 hours, IDLE_SECONDS);
        _terms = terms_;
    }

    function terms() external view returns (Terms memory) {
        return _terms;
    }

    function _checkTerm(string memory term, uint256 value, uint256 least, uint256 most) private pure {
        require(value >= least && value <= most, TermOutOfRange(term, least, most));
    }
}
