"""Parsers that misbehave, for a child process to import."""

import os
import time


def process_id(_content):
    return os.getpid()


def reserve(_content, megabytes):
    return len(bytes(megabytes * 10**6)) // 10**6


def spin(_content):
    while True:
        pass


def hang(_content):
    time.sleep(600)


def crash(_content):
    os.abort()
