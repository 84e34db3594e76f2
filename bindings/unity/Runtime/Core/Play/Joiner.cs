#nullable enable
using System;
using System.Collections.Generic;

namespace Arnet
{
    /// <summary>
    /// Sees a join through what a phone does to it. The node forgives its own pauses, but not a permission
    /// prompt during which frames go on: that attempt is repeated without a word to the app. After a pause
    /// that outlasted the grace period, it joins again.
    /// </summary>
    internal sealed class Joiner
    {
        private static readonly TimeSpan DefaultTimeout = TimeSpan.FromSeconds(10);
        private static readonly TimeSpan ShortestPause = TimeSpan.FromSeconds(1);
        private static readonly TimeSpan SearchTime = TimeSpan.FromSeconds(15);
        private const int MostRepeats = 12;

        private readonly Node _node;
        private readonly TimeSpan _timeout;
        private readonly Queue<Address> _found = new();
        private Address[]? _addresses; // null in a search
        private Address[]? _attempted;
        private string? _code;
        private JoinOptions? _options;
        private Departure? _lastRefusal;
        private TimeSpan _lastFrame, _lastPause, _searchEnd;
        private bool _isAttempting, _isSpoilt, _isRejoining;
        private int _repeats;

        public Joiner(Node node, TimeSpan timeout)
        {
            _node = node;
            _timeout = timeout == default ? DefaultTimeout : timeout;
            node.RefusalFilter = OnRefused;
            node.Joined += Finish;
            node.Left += OnLeft;
            node.CodeChanged += code => _code = code;
            node.Bluetooth.Found += OnFound;
        }

        public bool IsJoining { get; private set; }
        public bool RejoinsAfterPause { get; set; }

        private bool FollowsPause => _node.Now - _lastPause <= _timeout + ShortestPause;

        /// <summary>With no addresses, it searches over Bluetooth and tries each session that it finds.</summary>
        public void Start(Address[]? addresses, string? code, JoinOptions? options)
        {
            if (IsJoining || _node.State != NodeState.Idle)
            {
                throw new ArnetException(ArnetError.InSession, "leave before you join");
            }
            (_addresses, _code, _options) = (addresses, code, options);
            (_lastRefusal, _repeats, _isSpoilt, _isRejoining) = (null, 0, false, false);
            _lastFrame = _node.Now;
            if (addresses == null)
            {
                Search();
            }
            else
            {
                Attempt(addresses);
            }
            IsJoining = true;
        }

        public void Cancel()
        {
            Finish();
            _attempted = null;
            _isRejoining = false;
        }

        /// <summary>Before the node's frame. A long gap between two frames is how a pause shows.</summary>
        public void Update(bool isPrompting)
        {
            TimeSpan now = _node.Now;
            if (now - _lastFrame > ShortestPause)
            {
                _lastPause = now;
                _searchEnd += now - _lastFrame;
            }
            _lastFrame = now;
            _isSpoilt |= isPrompting;
            if (_isRejoining)
            {
                _isRejoining = false;
                if (_node.State == NodeState.Idle)
                {
                    Start(_addresses, _code, _options);
                }
            }
            else if (IsJoining && !_isAttempting)
            {
                ContinueSearch(now);
            }
        }

        private void Search()
        {
            _found.Clear();
            _node.Bluetooth.StopScan(); // a scan reports each session only once
            _node.Bluetooth.StartScan();
            _searchEnd = _node.Now + SearchTime;
        }

        private void ContinueSearch(TimeSpan now)
        {
            if (_node.State != NodeState.Idle)
            {
                Cancel(); // the app has hosted or joined by itself
            }
            else if (_found.Count > 0)
            {
                Attempt(new[] { _found.Dequeue() });
            }
            else if (now >= _searchEnd && _lastRefusal == null && TakeRepeat())
            {
                Search();
            }
            else if (now >= _searchEnd)
            {
                Fail(_lastRefusal ?? new Departure(LeaveReason.Unreachable, "no session was found nearby"));
            }
        }

        private void Attempt(Address[] addresses)
        {
            _node.Join(addresses, _code, _options);
            _attempted = addresses;
            _isAttempting = true;
        }

        private bool TakeRepeat()
        {
            bool isDue = _isSpoilt && _repeats++ < MostRepeats;
            _isSpoilt = false;
            return isDue;
        }

        private void OnFound(Card card)
        {
            if (IsJoining && _addresses == null && card.IsOpen == string.IsNullOrEmpty(_code))
            {
                _found.Enqueue(card.Address);
            }
        }

        private void OnRefused(Departure refusal)
        {
            _isAttempting = false;
            _isSpoilt |= refusal.Reason == LeaveReason.Timeout && FollowsPause; // the host did not wait for us
            if (!IsJoining)
            {
                _node.RaiseRefused(refusal);
            }
            else if (refusal.Reason is LeaveReason.Unreachable or LeaveReason.Timeout && TakeRepeat())
            {
                Attempt(_attempted!);
            }
            else if (_addresses == null)
            {
                _lastRefusal = refusal;
            }
            else
            {
                Fail(refusal);
            }
        }

        private void OnLeft(Departure departure)
        {
            _isRejoining = RejoinsAfterPause && _attempted != null && departure.Reason == LeaveReason.Timeout && FollowsPause;
            // The event may be of an earlier session than the join that is under way.
            if (_isAttempting && _node.State == NodeState.Idle)
            {
                Finish();
            }
        }

        private void Fail(Departure refusal)
        {
            bool neededRadio = _addresses == null || Array.TrueForAll(_addresses, each => each.Kind == AddressKind.Bluetooth);
            if (refusal.Reason == LeaveReason.Unreachable && neededRadio && _node.Bluetooth.Status is var status and not ArnetError.None)
            {
                refusal = new Departure(refusal.Reason, _node.ErrorDetail, status);
            }
            Cancel();
            _node.RaiseRefused(refusal);
        }

        private void Finish()
        {
            if (IsJoining && _addresses == null)
            {
                _node.Bluetooth.StopScan();
            }
            IsJoining = _isAttempting = false;
        }
    }
}
