"""The wire between `pinchpoint serve` and its clients, and the client's end of it."""

import os

# gRPC reads these as it loads. It would print its own account of errors that we report in one
# line, and its fork handlers are of no use to a child that goes straight to `exec`.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")
