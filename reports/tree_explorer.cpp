#include "reports/tree_explorer.hpp"

#include <fmt/format.h>

#include <map>

#include "engine/game/units.hpp"
#include "io/strings.hpp"
#include "output/html.hpp"
#include "output/json.hpp"

namespace bullpen::reports {
namespace {

using engine::StrategyTree;

constexpr std::size_t kMostNodes = 20'000;  // for each tree: under a megabyte

int levels_that_fit(const StrategyTree& tree) {
  std::vector<const StrategyTree*> level = {&tree};
  int levels = 0;
  for (std::size_t nodes = 1; !level.empty() && nodes <= kMostNodes; nodes += level.size(), ++levels) {
    std::vector<const StrategyTree*> next;
    for (const StrategyTree* node : level) {
      for (const StrategyTree& branch : node->branches) next.push_back(&branch);
    }
    level = std::move(next);
  }
  return levels;
}

// Inside a script element, only "<" could end the data early.
std::string json_text(const std::string& text) {
  std::string escaped;
  for (const char c : output::to_json(text)) escaped += c == '<' ? "\\u003c" : std::string(1, c);
  return escaped;
}

// Writes a node as [reply, guess, secrets, total, weight, wins, branches], followed by [cost, better] for a
// mistake. The weight is null in a game without weights. Where the secret is known, `wins` is null and
// `guess` names it.
class TreeWriter {
 public:
  TreeWriter(const engine::Game& game, const Standing& row, std::string& json) : game_(game), json_(json) {
    if (!row.regret) return;
    for (const strategies::Mistake& mistake : row.regret->mistakes)
      mistakes_[row.tree->follow(mistake.turns)] = &mistake;
  }

  void write(const StrategyTree& node, int levels) {
    const engine::TreeSummary summary = engine::summarize(node);
    const engine::Costs& costs = game_.costs();
    const output::Value weight = costs.weights.empty()
                                     ? output::Value()
                                     : shown_weight(costs, engine::summarize(node, costs).secrets());
    const auto name = [&](engine::CodeId id) { return game_.text(id); };
    json_ += fmt::format("[{},{},{},{},{},{},[", json_text(game_.reply_text(node.after)),
                         json_text(node.is_known ? io::join(io::texts_of(node.known_secrets(), name), " or ")
                                                 : name(node.guess)),
                         summary.secrets(), summary.total(), output::to_json(weight),
                         node.is_known ? "null"
                         : node.wins   ? "1"
                                       : "0");
    for (std::size_t i = 0; levels > 1 && !node.is_known && i < node.branches.size(); ++i) {
      if (i > 0) json_ += ',';
      write(node.branches[i], levels - 1);
    }
    json_ += ']';
    if (const auto mistake = mistakes_.find(&node); mistake != mistakes_.end()) {
      json_ += fmt::format(",{},{}", output::to_json(shown_cost(costs, mistake->second->cost)),
                           json_text(game_.text(mistake->second->better)));
    }
    json_ += ']';
  }

 private:
  const engine::Game& game_;
  std::string& json_;
  std::map<const StrategyTree*, const strategies::Mistake*> mistakes_;
};

}  // namespace

std::string tree_explorer(const engine::Game& game, const std::vector<const Standing*>& rows) {
  std::string json;
  for (const Standing* row : rows) {
    if (!json.empty()) json += ",\n";
    TreeWriter(game, *row, json).write(*row->tree, levels_that_fit(*row->tree));
  }
  return "<p class=\"note\"><span class=\"screen\">Click a reply to see the guess that follows it.</span> "
         "<span class=\"paper\">One way through the tree of <span id=\"shown\"></span>, as it was open on "
         "the screen.</span> "
         "Each line has a reply, the next guess and the number of secrets left. A guess marked * is not the "
         "best.</p>\n" +
         output::html_scroller(fmt::format(
             "<div id=\"tree\"{}{}><noscript>The tree needs JavaScript.</noscript></div>",
             game.costs().are_given() ? " data-costs" : "", game.rules().has_wins() ? " data-wins" : "")) +
         "<script id=\"trees\" type=\"application/json\">[" + json + "]</script>\n";
}

std::string_view tree_explorer_script() {
  return R"js(
const readNode = ([reply, guess, secrets, total, weight, wins, branches, cost, better]) =>
  ({reply, guess, secrets, total, weight, wins, branches: branches.map(readNode), cost, better});
const trees = JSON.parse(document.getElementById("trees").textContent).map(readNode);
const tabs = [...document.querySelectorAll("#tabs button")];
const panels = [...document.querySelectorAll("#regret .panel")];
const view = document.getElementById("tree");
let root;

// Strings are appended as text nodes, never read as markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function heading(node, depth) {
  const known = node.wins === null;
  const title = known ? "no more guesses" : `guess ${depth + 1}`;
  const header = element("header", "", element("div", "note", title), element("code", "", node.guess));
  const line = (text, className = "") => header.append(element("div", className, text));
  if (known || (node.secrets === 1 && node.wins)) {
    line("This is the secret.");
    return header;
  }
  const hasCosts = "costs" in view.dataset;
  line(`${node.secrets} ${node.secrets === 1 ? "secret" : "secrets"} left` +
       (node.weight === null ? "" : `, of weight ${node.weight}`));
  line(`${(node.total / node.secrets).toFixed(3)} guesses to go` + (hasCosts ? " (unweighted mean)" : ""));
  if ("wins" in view.dataset) line(node.wins ? "It may be the secret." : "It cannot be the secret.", "note");
  if (node.cost) {
    const saving = hasCosts ? `a cost of ${node.cost}` : `${node.cost} ${node.cost === 1 ? "guess" : "guesses"}`;
    line(`${node.better} would save ${saving}.`, "lost");
  }
  if (node.branches.length === 0) line("The page holds no more levels; --save-trees writes them all.", "note");
  return header;
}

function addStep(node, depth) {
  const most = Math.max(...node.branches.map(branch => branch.secrets));
  const replies = element("div", "replies");
  for (const branch of node.branches) {
    const button = element("button", "", element("code", "", branch.reply), "→",
                           element("code", branch.cost ? "lost" : "", branch.guess),
                           element("span", "count", String(branch.secrets)));
    const share = 100 * branch.secrets / most;
    button.style.background = `linear-gradient(to left, #d6e8f5 ${share}%, transparent ${share}%)`;
    button.dataset.reply = branch.reply;
    button.onclick = () => {
      for (const other of replies.children) other.setAttribute("aria-pressed", other === button);
      while (view.children.length > depth + 1) view.lastChild.remove();
      addStep(branch, depth + 1);
    };
    replies.append(button);
  }
  view.append(element("div", "step", heading(node, depth), replies));
  view.parentNode.scrollLeft = view.scrollWidth;
}

function openPath(replies) {
  view.replaceChildren();
  addStep(root, 0);
  for (const reply of replies) {
    const button = [...view.lastChild.querySelectorAll("button")].find(other => other.dataset.reply === reply);
    if (!button) return;
    button.click();
    button.parentNode.scrollTop = button.offsetTop - button.parentNode.clientHeight / 2;
  }
}

const repliesOf = button => JSON.parse(button.dataset.replies);

function choose(index) {
  tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", i === index));
  panels.forEach((panel, i) => { panel.hidden = i !== index; });
  document.getElementById("shown").textContent = tabs[index].textContent;
  root = trees[index];
  const costliest = panels[index].querySelector("button");
  openPath(costliest ? repliesOf(costliest) : []);
}

tabs.forEach((tab, i) => { tab.onclick = () => choose(i); });
for (const button of document.querySelectorAll("#regret button")) {
  button.onclick = () => {
    openPath(repliesOf(button));
    view.scrollIntoView({block: "nearest"});
  };
}
choose(tabs.findIndex(tab => tab.getAttribute("aria-pressed") === "true"));
)js";
}

}  // namespace bullpen::reports
