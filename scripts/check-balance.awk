# Judges the runs of scripts/check-balance. A row is a run's name and then a playtest's CSV row.

$2 == "game" { runs[++run_count] = $1; for (i = 4; i <= NF; i++) { metric[i] = $i; at[$i] = i }; next }
{
  games[$1]++
  outcomes[$1, $3]++
  markers[$1, $at["markers"]]++
  for (i = 4; i <= NF; i++) { sum[$1, i] += $i; squares[$1, i] += $i * $i; seen[$1, i] += $i > 0 }
}

function mean(run, i) { return sum[run, i] / games[run] }
function error_squared(run, i) { return (squares[run, i] / games[run] - mean(run, i) ^ 2) / (games[run] - 1) }
function share(run, outcome) { return outcomes[run, outcome] / games[run] }
function completed(run) { return 1 - share(run, "unfinished") - share(run, "assault_failed") }
function percentile(run, part,    value, below) {
  while ((below += markers[run, value + 0]) < part * games[run]) value++
  return value + 0
}

# The widest gap between two runs on any metric, in standard errors.
function gap(a, b,    i, error, size, widest) {
  for (i in metric) {
    error = sqrt(error_squared(a, i) + error_squared(b, i))
    size = error > 0 ? sqrt((mean(a, i) - mean(b, i)) ^ 2) / error : 0
    if (size > widest) widest = size
  }
  return widest
}

function check(holds, text) { print (holds ? "ok    " : "FAILS ") text; failed += !holds }

END {
  printf "%-18s %5s %13s %5s %6s %6s %6s %9s\n", "run", "games", "markers", "turns", "defeat", "minor", "major", "completed"
  for (r = 1; r <= run_count; r++) {
    run = runs[r]
    printf "%-18s %5d %3d %4d %4d %5.1f %5.1f%% %5.1f%% %5.1f%% %8.1f%%\n", run, games[run],
      percentile(run, 0.1), percentile(run, 0.5), percentile(run, 0.9), mean(run, at["turns"]),
      100 * share(run, "texian_defeat"), 100 * share(run, "texian_minor"), 100 * share(run, "texian_major"), 100 * completed(run)
  }
  print ""
  median = percentile("default", 0.5)
  check(games["default"] == 1000 && share("default", "unfinished") == 0, "none of 1,000 games is unfinished")
  check(share("default", "assault_failed") < 0.01, "under 1% of assaults fail")
  check(median >= 50 && median <= 75, "the median is between 50 and 75 markers")
  check(percentile("garrison=250", 0.5) > median, "a bigger garrison raises the markers")
  for (dice = 0; dice <= 1; dice++) {
    cost = mean("default", at["markers"]) - mean("dice=" dice, at["markers"])
    check(cost >= (dice ? 2 : 8), sprintf("with texian_move_dice=%d the Texians lose %.1f markers", dice, cost))
  }
  split("ladders_placed ladders_thrown_down doors_breached reaction_moves guns_captured", events, " ")
  for (e = 1; e in events; e++) {
    part = seen["default", at[events[e]]] / games["default"]
    check(part > (events[e] == "guns_captured" ? 0 : 0.5), sprintf("%s in %.1f%% of games", events[e], 100 * part))
  }
  check(percentile("texian=random", 0.9) < percentile("default", 0.1), "the Texian bot beats random")
  check(completed("mexican=random") < completed("default") - 0.2, "the Mexican bot beats random")

  narrowest = -1
  for (a = 1; a <= run_count; a++) for (b = a + 1; b <= run_count; b++) {
    split(runs[a], first, "="); split(runs[b], second, "=")
    if (second[1] ~ /garrison|dice/ || (runs[a] != "default" && first[1] != second[1])) continue
    size = gap(runs[a], runs[b])
    if (narrowest < 0 || size < narrowest) { narrowest = size; pair = runs[a] " and " runs[b] }
  }
  check(narrowest > 4, sprintf("every two styles differ; the closest, %s, by %.1f standard errors", pair, narrowest))
  exit failed > 0
}
