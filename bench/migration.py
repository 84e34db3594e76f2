#!/usr/bin/env python3
"""Times handovers, crashes and a long stop among `arnet` processes on loopback.

Every peer sends the others numbered reliable messages throughout. The figures stand beside their
targets, and only a message that is lost, repeated or out of order fails the run.
"""

import argparse
import json
import os
import selectors
import signal
import statistics
import subprocess
import sys
import time
from itertools import pairwise, permutations

PEERS = 8
INTERVAL = 1 / 60  # between a peer's messages
PATIENCE = 60
SETTLING = 0.5


class Peer:
    def __init__(self, command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.unparsed = b""
        self.id = self.host = self.port = None
        self.sent = 0
        self.is_sending = False
        self.sent_by_absence = None  # how many it had been given when it found the host away
        self.heard = {}  # by sender: (number, time) of each message

    def tell(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def read(self):
        now = time.monotonic()
        data = os.read(self.process.stdout.fileno(), 1 << 16)
        if not data:
            sys.exit(f"peer {self.id} has ended")
        *lines, self.unparsed = (self.unparsed + data).split(b"\n")
        for line in lines:
            self.note(json.loads(line), now)

    def note(self, event, now):
        match event["event"]:
            case "message":
                self.heard.setdefault(event["from"], []).append((int(event["text"]), now))
            case "hosting":
                self.id, self.host, self.port = event["self"], event["self"], event["port"]
            case "joined":
                self.id, self.host = event["self"], event["host"]
            case "host_changed":
                self.host = event["host"]
            case "peer_away" if event["peer"] == self.host:
                self.sent_by_absence = self.sent
            case "error":
                sys.exit(f"peer {self.id}: {event['message']}")

    def has_heard(self, sender, count):
        messages = self.heard.get(sender.id)
        return bool(messages) and messages[-1][0] >= count - 1


class Session:
    def __init__(self, program, *options):
        self.program = program
        self.options = ["--json", "--bind", "127.0.0.1", "--code", "BENCH1", *options]
        self.peers = []
        self.selector = selectors.DefaultSelector()
        self.send_at = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for peer in list(self.peers):
            self.kill(peer)

    def start(self):
        host = self.add("host")
        while len(self.peers) < PEERS:
            self.add("join", f"127.0.0.1:{host.port}")
        self.run_for(SETTLING)  # until each knows of the last, and so sends to it
        for peer in self.peers:
            peer.is_sending = True
        self.run_for(SETTLING)

    def add(self, *arguments):
        peer = Peer([self.program, *arguments, *self.options])
        self.peers.append(peer)
        self.selector.register(peer.process.stdout, selectors.EVENT_READ, peer)
        self.run_until(lambda: peer.id, "a peer did not get in")
        return peer

    def kill(self, peer):
        self.selector.unregister(peer.process.stdout)
        self.peers.remove(peer)
        peer.process.kill()
        peer.process.wait()

    def step(self):
        if time.monotonic() >= self.send_at:
            self.send_at = time.monotonic() + INTERVAL
            for peer in self.peers:
                if peer.is_sending:
                    peer.tell(f"send others 1 ro {peer.sent}")
                    peer.sent += 1
        for key, _ in self.selector.select(self.send_at - time.monotonic()):
            key.data.read()

    def run_for(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.step()

    def run_until(self, condition, failure):
        end = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > end:
                sys.exit(failure)
            self.step()

    def await_messages(self):
        """Until everyone has had the latest that each other peer has been given by now."""
        due = [(a, b, b.sent) for a, b in permutations(self.peers, 2)]
        self.run_until(lambda: all(a.has_heard(b, n) for a, b, n in due), "messages were lost")

    def longest_silence(self, start):
        """Between two messages of one peer at another."""
        longest = 0
        for listener, sender in permutations(self.peers, 2):
            times = [at for _, at in listener.heard[sender.id]]
            longest = max([longest] + [b - a for a, b in pairwise(times) if b > start])
        return longest

    def check(self, first_owed=lambda sender: 0):
        for peer in self.peers:
            peer.is_sending = False
        self.await_messages()
        for listener, sender in permutations(self.peers, 2):
            numbers = [number for number, _ in listener.heard[sender.id]]
            owed = list(range(first_owed(sender), sender.sent))
            if numbers != sorted(set(numbers)) or numbers[-len(owed) :] != owed:
                sys.exit(f"peer {listener.id} lost or repeated messages of peer {sender.id}")


def time_handovers(program, count):
    """Returns the longest silence in each handover, and in as long a while before it."""
    pauses, calms = [], []
    with Session(program) as session:
        session.start()
        for turn in range(count):
            host, successor = session.peers[turn % PEERS], session.peers[(turn + 1) % PEERS]
            start = time.monotonic()
            session.run_for(SETTLING)
            calms.append(session.longest_silence(start))

            start = time.monotonic()
            host.tell(f"handover {successor.id}")
            session.run_until(
                lambda new=successor.id: all(peer.host == new for peer in session.peers),
                "the handover did not happen",
            )
            session.await_messages()
            session.run_for(start + SETTLING - time.monotonic())
            pauses.append(session.longest_silence(start))
        session.check()
    return pauses, calms


def time_crash(program, timeout):
    """From the host's SIGKILL until every guest hears every other through the successor."""
    with Session(program, "--timeout", str(timeout)) as session:
        session.start()
        start = time.monotonic()
        session.kill(session.peers[0])
        session.run_for(2 * INTERVAL)  # for messages that the old host never saw
        session.await_messages()
        duration = time.monotonic() - start
        session.run_for(SETTLING)
        # One that votes before its own timeout never sees the host as away.
        by_now = {peer: peer.sent - 1 for peer in session.peers}
        session.check(lambda sender: sender.sent_by_absence or by_now[sender])
    return duration


def time_stop(program, seconds):
    """Returns how many messages waited for the guest, and how soon it had them after SIGCONT."""
    with Session(program) as session:
        session.start()
        guest = session.peers[-1]
        guest.process.send_signal(signal.SIGSTOP)
        guest.is_sending = False
        before = sum(peer.sent for peer in session.peers)
        session.run_for(seconds)
        waiting = sum(peer.sent for peer in session.peers) - before

        start = time.monotonic()
        guest.process.send_signal(signal.SIGCONT)
        guest.is_sending = True
        session.await_messages()
        duration = time.monotonic() - start
        session.check()
    return waiting, duration


def spread(times):
    median, worst = 1000 * statistics.median(times), 1000 * max(times)
    return f"median {median:.0f} ms, worst {worst:.0f} ms of {len(times)}"


def report(what, figure, target=""):
    print(f"{what:<44}{figure:<48}{target}".rstrip(), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the arnet command")
    parser.add_argument("--handovers", type=int, default=16, metavar="N")
    parser.add_argument("--crashes", type=int, default=5, metavar="N")
    parser.add_argument("--timeout", type=float, default=2, metavar="SECONDS", help="in a crash")
    parser.add_argument("--stop", type=float, default=30, metavar="SECONDS")
    options = parser.parse_args()

    report(f"{PEERS} peers", "measured", "target")
    if options.handovers > 0:
        pauses, calms = time_handovers(options.program, options.handovers)
        report("longest silence in a handover", spread(pauses), "under 250 ms")
        report("longest silence with none", spread(calms))
    if options.crashes > 0:
        times = [time_crash(options.program, options.timeout) for _ in range(options.crashes)]
        report(
            f"going on after SIGKILL, timeout {options.timeout:g} s",
            spread(times),
            f"within {1000 * (options.timeout + 1):.0f} ms",
        )
    if options.stop > 0:
        waiting, duration = time_stop(options.program, options.stop)
        report(
            f"a guest stopped for {options.stop:g} s",
            f"has all {waiting} messages after {1000 * duration:.0f} ms",
            "misses nothing",
        )


if __name__ == "__main__":
    main()
