// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {IVRFCoordinatorV2Plus} from "@chainlink/contracts/src/v0.8/vrf/dev/interfaces/IVRFCoordinatorV2Plus.sol";
import {VRFV2PlusClient} from "@chainlink/contracts/src/v0.8/vrf/dev/libraries/VRFV2PlusClient.sol";

/// @notice A Chainlink VRF v2.5 subscription, and how to ask it.
struct Vrf {
    address coordinator;
    uint16 confirmations;
    uint32 callbackGas;
    bool nativePayment;
    bytes32 keyHash;
    uint256 subscription;
}

/// @title One random word for each game, from Chainlink VRF v2.5
/// @dev Not derived from Chainlink's `VRFConsumerBaseV2Plus`, whose `setCoordinator` cannot be overridden. With it,
/// the owner could supply words, or turn away one that it had seen on its way.
abstract contract WordSource {
    Vrf private _vrf;
    mapping(uint256 requestId => uint256 gameId) private _requests;

    error NotTheCoordinator();
    error NoCoordinator();

    constructor(Vrf memory vrf_) {
        require(vrf_.coordinator.code.length > 0, NoCoordinator());
        _vrf = vrf_;
    }

    /// @notice The coordinator's callback.
    function rawFulfillRandomWords(uint256 requestId, uint256[] calldata words) external {
        require(msg.sender == _vrf.coordinator, NotTheCoordinator());
        uint256 gameId = _requests[requestId];
        delete _requests[requestId];
        _onWord(gameId, words[0]);
    }

    function vrf() external view returns (Vrf memory) {
        return _vrf;
    }

    function _requestWord(uint256 gameId) internal returns (uint256 requestId) {
        requestId = IVRFCoordinatorV2Plus(_vrf.coordinator).requestRandomWords(
            VRFV2PlusClient.RandomWordsRequest({
                keyHash: _vrf.keyHash,
                subId: _vrf.subscription,
                requestConfirmations: _vrf.confirmations,
                callbackGasLimit: _vrf.callbackGas,
                numWords: 1,
                extraArgs: VRFV2PlusClient._argsToBytes(VRFV2PlusClient.ExtraArgsV1(_vrf.nativePayment))
            })
        );
        _requests[requestId] = gameId;
    }

    /// @dev Must not revert: the coordinator calls once. `gameId` is 0 for a request that is not known.
    function _onWord(uint256 gameId, uint256 word) internal virtual;
}
