"""A child with all its descendants, which end when we do."""

import os
import signal
import sys
import threading
from contextlib import suppress
from types import FrameType

if sys.platform == "win32":
    # pywin32 comes with the MCP SDK on Windows.
    import subprocess

    import win32api
    import win32con
    import win32job

    NO_WINDOW = subprocess.CREATE_NO_WINDOW

    class ProcessGroup:
        """A job object. Windows kills its members when the handle closes, however we end."""

        def __init__(self, pid: int) -> None:
            self._job = win32job.CreateJobObject(None, "")
            kind = win32job.JobObjectExtendedLimitInformation
            limits = win32job.QueryInformationJobObject(self._job, kind)
            limits["BasicLimitInformation"]["LimitFlags"] |= win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            win32job.SetInformationJobObject(self._job, kind, limits)
            with suppress(win32api.error):  # It may have exited already.
                rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
                win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, False, pid))

        def terminate(self) -> None:
            """Windows has no SIGTERM. Closing stdin is what asks the server to stop."""

        def kill(self) -> None:
            self._job.Close()

    def end_children_with_us() -> None:
        """The job objects already do this."""

else:
    NO_WINDOW = 0
    _running: set["ProcessGroup"] = set()

    class ProcessGroup:
        def __init__(self, pid: int) -> None:
            self._pid = pid
            _running.add(self)
            end_children_with_us()

        def terminate(self) -> None:
            self._signal(signal.SIGTERM)

        def kill(self) -> None:
            self._signal(signal.SIGKILL)
            _running.discard(self)

        def _signal(self, number: int) -> None:
            # macOS answers EPERM for a group that holds only zombies.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._pid, number)

    def end_children_with_us() -> None:
        """Make the signals that would end us with no clean-up kill every group first.

        Each launch from the main thread does this. Call it from there if launches happen in another.
        """
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGINT):
                if signal.getsignal(number) is signal.SIG_DFL:
                    signal.signal(number, _kill_groups_and_die)

    def _kill_groups_and_die(number: int, frame: FrameType | None) -> None:
        for group in list(_running):
            group.kill()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)
