# Written by `gen adapters`, which overwrites it.
