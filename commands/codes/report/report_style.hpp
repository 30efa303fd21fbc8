#pragma once

#include <string_view>

namespace bullpen::commands {

inline constexpr std::string_view kReportStyle = R"(
code { font: 14px ui-monospace, monospace; }
button { font: inherit; color: inherit; background: none; border: 0; cursor: pointer; }
.note { overflow-wrap: anywhere; }
.wide { overflow-x: auto; }
.wide td, .wide th { white-space: nowrap; }
.failure { color: #a61b1b; }
#charts { display: flex; flex-wrap: wrap; gap: 1rem; }
figure { margin: 1rem 0 0; flex: 1 1 28rem; }
figure:first-child { flex-basis: 33.5rem; }
#duels table { font-size: 13px; font-variant-numeric: tabular-nums; }
#duels td, #duels th[scope=col] { text-align: center; padding: .25rem .7rem; line-height: 1.3; }
#duels b { font-size: 15px; }
#duels th[scope=row] { border-bottom: 1px solid #d9dee3; }
#tabs button { border: 1px solid #9aa5b1; border-radius: 1rem; padding: .15rem .8rem; margin: .15rem 0; }
#tabs [aria-pressed=true] { background: #1f2933; border-color: #1f2933; color: #fff; }
#regret h2, #explorer h2 { font-size: 1rem; margin-top: 1.2rem; }
#regret button { color: #0061a8; text-decoration: underline; padding: 0; }
#tree { display: flex; gap: .7rem; align-items: flex-start; overflow-x: auto; min-height: 30rem; }
.step { flex: 0 0 12.6rem; border: 1px solid #d9dee3; border-radius: .4rem; overflow: hidden; }
.step header { background: #f0f4f8; padding: .4rem .6rem; font-size: 13px; }
.step header code { font-size: 20px; font-weight: bold; }
.step .replies { max-height: 24rem; overflow-y: auto; position: relative; }
.step button { display: flex; gap: .5rem; align-items: baseline; width: 100%; padding: .1rem .6rem;
               font-size: 13px; white-space: nowrap; }
.step button .count { margin-left: auto; }
.step button:hover { outline: 1px solid #0072b2; outline-offset: -1px; }
.step [aria-pressed=true] { outline: 2px solid #0072b2; outline-offset: -2px; }
.lost { color: #b44d00; }
)";

}  // namespace bullpen::commands
