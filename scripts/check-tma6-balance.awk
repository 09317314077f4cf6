# Judges the runs of scripts/check-tma6-balance. A row is a scenario, a run's name, and then a
# playtest's CSV row. A run is known by the first two, as in "musket alike".

{ run = $1 " " $2 }
$3 == "game" {
  order[++runs] = run
  for (i = 5; i <= NF; i++) name[i] = $i
  for (i = 5; i <= NF; i++) if ($i ~ /^casts\./ && $2 == "default") spells[$1] = spells[$1] " " $i
  next
}
{
  played[run]++
  ended[run, $4]++
  unfinished += $4 == "unfinished"
  for (i = 5; i <= NF; i++) { total[run, name[i]] += $i; squared[run, name[i]] += $i ^ 2; met[run, name[i]] += $i > 0 }
}

function percent(run, outcome) { return 100 * ended[run, outcome] / played[run] }
function average(run, metric) { return total[run, metric] / played[run] }
function spread(run, metric) { return (squared[run, metric] / played[run] - average(run, metric) ^ 2) / played[run] }
function size(number) { return number < 0 ? -number : number }
function judge(passes, words) { printf "%-6s%s: %s\n", passes ? "ok" : "FAILS", scenario, words; faults += !passes }

# Two styles must be far apart in how long they take, how often they charge or how much they shoot.
function differ(one, other,    a, b, traits, t, errors, most) {
  a = scenario " " one; b = scenario " " other
  split("turns charges hits.fire", traits, " ")
  for (t in traits) {
    errors = size(average(a, traits[t]) - average(b, traits[t])) / sqrt(spread(a, traits[t]) + spread(b, traits[t]))
    if (errors > most) most = errors
  }
  judge(most > 4, sprintf("%s and %s differ by %.0f standard errors", one, other, most))
}

function judge_scenario(    usual, alike, lead, least, events, e) {
  usual = scenario " default"
  alike = (scenario " alike") in played ? scenario " alike" : usual
  lead = size(percent(alike, "red") - percent(alike, "blue"))
  judge(played[alike] == 4000 && lead <= 4, sprintf("with like armies the sides' wins differ by %.1f points", lead))
  judge(percent(usual, "draw") < 15, sprintf("%.1f%% of default games are draws", percent(usual, "draw")))
  least = percent(scenario " blue=random", "red")
  if (percent(scenario " red=random", "blue") < least) least = percent(scenario " red=random", "blue")
  judge(least > 90, sprintf("the default bot beats random in %.1f%% on its worse side", least))
  split("flank_charges stand_and_fire countercharges" spells[scenario], events, " ")
  for (e = 1; e in events; e++)
    judge(met[usual, events[e]] > 0, sprintf("%s in %.1f%% of games", events[e], 100 * met[usual, events[e]] / played[usual]))
  differ("default", "headlong"); differ("default", "wary"); differ("headlong", "wary")
}

END {
  print "run                   games    red   blue   draw  turns  charges  flanks  fire hits"
  for (r = 1; r <= runs; r++) {
    run = order[r]
    printf "%-21s %5d %5.1f%% %5.1f%% %5.1f%% %6.1f %8.1f %7.1f %10.1f\n", run, played[run],
      percent(run, "red"), percent(run, "blue"), percent(run, "draw"), average(run, "turns"),
      average(run, "charges"), average(run, "flank_charges"), average(run, "hits.fire")
  }
  print ""
  split("ancients musket fantasy", scenarios, " ")
  for (s = 1; s in scenarios; s++) { scenario = scenarios[s]; judge_scenario() }
  scenario = "all"
  judge(unfinished == 0, unfinished " games are unfinished")
  exit faults > 0
}
