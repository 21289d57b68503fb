-- An iron farm under the modern rules. It prints a line every 72,000 ticks: run it with --quiet.
require("reeve.iron_farm").declare("modern")
