#pragma once

#include <string_view>

namespace bullpen::reports {

inline constexpr std::string_view kReportStyle = R"(
button { font: inherit; color: inherit; background: none; border: 0; cursor: pointer; }
#duels table { font-variant-numeric: tabular-nums; }
#duels td, #duels thead th { text-align: center; line-height: 1.3; }
#duels td { font-size: .87em; }
#duels b { font-size: 1.15em; }
#tabs button { border: 1px solid #9aa5b1; border-radius: 1rem; padding: .15rem .8rem; margin: .15rem 0; }
#tabs [aria-pressed=true] { background: #1f2933; border-color: #1f2933; color: #fff; }
#regret h2, #explorer h2 { font-size: 1rem; margin-top: 1.2rem; }
#regret button { color: #0061a8; text-decoration: underline; padding: 0; }
#tree { display: flex; gap: .7rem; align-items: flex-start; width: max-content; min-height: 30rem; }
.step { width: 12.6rem; border: 1px solid #d9dee3; border-radius: .4rem; overflow: hidden; }
.step header { background: #f0f4f8; padding: .4rem .6rem; font-size: 13px; }
.step header code { font-size: 20px; font-weight: bold; }
.step .replies { max-height: 24rem; overflow-y: auto; position: relative; }
.step button { display: flex; gap: .5rem; align-items: baseline; width: 100%; padding: .1rem .6rem;
               font-size: 13px; white-space: nowrap; }
.step button .count { margin-left: auto; }
.step button:hover { outline: 1px solid #0072b2; outline-offset: -1px; }
.step [aria-pressed=true] { outline: 2px solid #0072b2; outline-offset: -2px; }
.lost { color: #b44d00; }
code.lost::after { content: "*"; }
@media print {
  .panel { display: block; }
  .panel, #duels table { break-inside: avoid; }
  .note:has(+ .wide) { break-after: avoid; }
  #tree { flex-wrap: wrap; width: auto; min-height: 0; }
  .step .replies { max-height: none; }
  .step, .step .replies { overflow: visible; }
}
)";

}  // namespace bullpen::reports
