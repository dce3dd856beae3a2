// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

import {Ownable2Step} from "@openzeppelin/contracts/access/Ownable2Step.sol";

/// @title The house, and the secrets that it has committed to
/// @notice A commitment is the keccak256 of a 32-byte secret. Games take them in order, and each is used once.
abstract contract Commitments is Ownable2Step {
    uint256 public constant MAX_STOCK = 256;

    /// @notice The account that commits to secrets and answers picks. It cannot withdraw.
    address public house;
    uint48 private _head;
    uint48 private _tail;
    mapping(uint256 place => bytes32) private _queue;
    mapping(bytes32 commitment => bool) public wasCommitted;

    event HouseChanged(address indexed house);
    event Committed(bytes32 commitment);
    event StockDiscarded(uint256 count);

    error NotTheHouse();
    error NoHouse();
    error SecretReused(bytes32 commitment);
    error StockFull(uint256 most);
    error NoCommitmentLeft();

    modifier onlyHouse() {
        require(msg.sender == house, NotTheHouse());
        _;
    }

    constructor(address house_) {
        _setHouse(house_);
    }

    function commit(bytes32[] calldata commitments) external onlyHouse {
        uint48 tail = _tail;
        require(tail - _head + commitments.length <= MAX_STOCK, StockFull(MAX_STOCK));
        for (uint256 i = 0; i < commitments.length; ++i) {
            bytes32 commitment = commitments[i];
            require(!wasCommitted[commitment], SecretReused(commitment));
            wasCommitted[commitment] = true;
            _queue[tail++] = commitment;
            emit Committed(commitment);
        }
        _tail = tail;
    }

    /// @notice For secrets that were lost or may have leaked. It cannot steer a board: none of these has a word yet.
    function discardStock() external onlyHouse {
        _discardStock();
    }

    /// @notice Also discards the stock, whose secrets the last house knows. Open games keep theirs.
    function setHouse(address house_) external onlyOwner {
        _discardStock();
        _setHouse(house_);
    }

    /// @return commitments Those that no game has taken, the next game's first.
    function stock() external view returns (bytes32[] memory commitments) {
        commitments = new bytes32[](_tail - _head);
        for (uint256 i = 0; i < commitments.length; ++i) commitments[i] = _queue[_head + i];
    }

    function _takeCommitment() internal returns (bytes32 commitment) {
        require(_head < _tail, NoCommitmentLeft());
        commitment = _queue[_head];
        delete _queue[_head++];
    }

    function _discardStock() private {
        emit StockDiscarded(_tail - _head);
        _head = _tail;
    }

    function _setHouse(address house_) private {
        require(house_ != address(0), NoHouse());
        house = house_;
        emit HouseChanged(house_);
    }
}
