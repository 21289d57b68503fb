-- An iron farm under the classic rules. It prints a line every 72,000 ticks: run it with --quiet.
require("reeve.iron_farm").declare("classic")
