extends Node
## Nothing loads this, so a change to it leaves the snapshot fresh.
