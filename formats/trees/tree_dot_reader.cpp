// As much of the DOT language as a drawing of a tree needs: nodes, edges and their attributes.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <unordered_map>
#include <utility>

#include "formats/trees/tree_export.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

struct Token {
  std::string text;  // empty at the end
  bool is_sign = false;

  bool is(std::string_view sign) const { return is_sign && text == sign; }
};

class Tokens {
 public:
  explicit Tokens(std::string_view text) : rest_(text) { take(); }

  std::string comments;  // those with two slashes, as the `#` lines of a path list

  const Token& next() const { return next_; }
  bool is_done() const { return next_.is(""); }
  bool take(std::string_view sign) {
    if (!next_.is(sign)) return false;
    take();
    return true;
  }

  Token take() {
    skip_blanks_and_comments();
    Token token = rest_.starts_with('"') ? take_quoted() : take_bare();
    std::swap(token, next_);
    return token;
  }

 private:
  void skip_blanks_and_comments() {
    while (true) {
      rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n;,"), rest_.size()));
      if (!rest_.starts_with("//") && !rest_.starts_with("/*") && !rest_.starts_with('#')) return;
      const std::string_view end = rest_.starts_with("/*") ? "*/" : "\n";
      const std::size_t length = std::min(rest_.find(end), rest_.size());
      if (rest_.starts_with("//")) comments += fmt::format("#{}\n", rest_.substr(2, length - 2));
      rest_.remove_prefix(std::min(length + end.size(), rest_.size()));
    }
  }

  // Undoes output::dot_label.
  Token take_quoted() {
    Token token;
    for (rest_.remove_prefix(1); !rest_.empty() && rest_[0] != '"'; rest_.remove_prefix(1)) {
      const bool is_escaped = rest_[0] == '\\' && rest_.size() > 1;
      if (is_escaped) rest_.remove_prefix(1);
      token.text += is_escaped && rest_[0] == 'n' ? '\n' : rest_[0];
      if (rest_.starts_with("&amp;")) rest_.remove_prefix(4);
    }
    if (rest_.empty()) throw InputError("a quote is not closed");
    rest_.remove_prefix(1);
    return token;
  }

  Token take_bare() {
    const auto is_in_name = [](unsigned char c) {
      return std::isalnum(c) != 0 || c == '_' || c == '.' || c >= 0x80;
    };
    const std::size_t name = std::find_if_not(rest_.begin(), rest_.end(), is_in_name) - rest_.begin();
    Token token{std::string(rest_.substr(0, name > 0 ? name : rest_.starts_with("->") ? 2 : 1)), name == 0};
    rest_.remove_prefix(token.text.size());
    return token;
  }

  std::string_view rest_;
  Token next_;
};

// Other programs add remarks below it.
std::string first_line(const std::string& label) { return label.substr(0, label.find('\n')); }

class Drawing {
 public:
  Drawing(std::string_view text, const RunControl& control) : tokens_(text), control_(control) {
    while (!tokens_.is_done() && !tokens_.take("{")) tokens_.take();
    for (int open = 1; open > 0;) {
      control.throw_if_stopped();
      if (tokens_.is_done()) throw InputError("its last brace is missing");
      if (tokens_.take("{")) {
        ++open;
      } else if (tokens_.take("}")) {
        --open;
      } else {
        read_statement();
      }
    }
  }

  const std::string& comments() const { return tokens_.comments; }

  void list_plays(PathList& list) const {
    const auto is_root = [](const Node& node) { return !node.has_parent; };
    if (std::ranges::count_if(nodes_, is_root) != 1)
      throw InputError("it needs one first guess, to which no edge leads");
    // Only bullpen's own drawings mark the guesses that cannot win.
    Play play{.may_go_on = comments().find(kTreeSignature) == std::string::npos};
    list_plays(*std::ranges::find_if(nodes_, is_root), play, list);
  }

 private:
  struct Node {
    std::string label;
    std::string reply;  // that leads here
    bool cannot_win = false;
    bool is_known = false;  // a leaf of a key, with a secret in each line
    bool has_parent = false;
    std::vector<std::size_t> children;
  };

  std::size_t node_named(const std::string& name) {
    const auto [place, is_new] = places_.emplace(name, nodes_.size());
    if (is_new) nodes_.push_back({name});
    return place->second;
  }

  void read_statement() {
    const Token first = tokens_.take();
    if (first.is_sign) throw InputError(io::in_quotes(first.text) + " stands where a node is expected");
    // A setting such as rankdir=LR, or the name of a subgraph.
    if (tokens_.take("=") || (first.text == "subgraph" && !tokens_.next().is("{"))) {
      tokens_.take();
      return;
    }
    const bool is_node =
        first.text != "node" && first.text != "edge" && first.text != "graph" && first.text != "subgraph";
    std::vector<std::size_t> chain;
    if (is_node) chain.push_back(node_named(first.text));
    while (!chain.empty() && tokens_.take("->")) chain.push_back(node_named(tokens_.take().text));
    std::unordered_map<std::string, std::string> attributes;
    while (tokens_.take("[")) {
      while (!tokens_.is_done() && !tokens_.take("]")) {
        const std::string name = tokens_.take().text;
        if (tokens_.take("=")) attributes[name] = tokens_.take().text;
      }
    }
    if (chain.size() == 1) {
      if (attributes.contains("label")) nodes_[chain[0]].label = attributes["label"];
      nodes_[chain[0]].cannot_win |=
          attributes["style"].find("dashed") != std::string::npos || attributes["class"] == "question";
      nodes_[chain[0]].is_known |= attributes["class"] == "secrets";
    }
    for (std::size_t i = 1; i < chain.size(); ++i) {
      Node& child = nodes_[chain[i]];
      if (std::exchange(child.has_parent, true))
        throw InputError("two edges lead to " + io::in_quotes(first_line(child.label)));
      child.reply = first_line(attributes["label"]);
      nodes_[chain[i - 1]].children.push_back(chain[i]);
    }
  }

  void list_plays(const Node& node, Play& play, PathList& list) const {
    control_.throw_if_stopped();
    if (node.is_known) {
      for (const std::string_view secret : io::split(node.label, '\n'))
        list.add_known(play, std::string(secret));
      return;
    }
    if (play.guesses.size() == kMaxGuesses) throw InputError("it is over {} guesses deep", kMaxGuesses);
    play.guesses.emplace_back(io::trim(first_line(node.label)));
    // A leaf that does not win is listed too, so that the verifier gets to object to it.
    if (!node.cannot_win || node.children.empty()) {
      ++play.line;
      list.add(play, fmt::format("play {}", play.line));
      if (node.children.empty()) list.plays.back().may_go_on = false;
    }
    for (const std::size_t child : node.children) {
      play.replies.push_back(nodes_[child].reply);
      list_plays(nodes_[child], play, list);
      play.replies.pop_back();
    }
    play.guesses.pop_back();
  }

  Tokens tokens_;
  const RunControl& control_;
  std::vector<Node> nodes_;
  std::unordered_map<std::string, std::size_t> places_;
};

}  // namespace

bool starts_like_dot(std::string_view text) {
  try {
    Tokens tokens(text.substr(0, text.find('{') + 1));
    if (io::fold_case(tokens.next().text) == "strict") tokens.take();
    if (io::fold_case(tokens.take().text) != "digraph") return false;
    if (!tokens.next().is("{")) tokens.take();
    return tokens.next().is("{");
  } catch (const InputError&) {
    return false;
  }
}

PathList parse_tree_dot(std::string_view text, std::string_view source, const RunControl& control) {
  PathList list;
  try {
    const Drawing drawing(text, control);
    list.header = parse_tree_header(drawing.comments(), source);
    drawing.list_plays(list);
  } catch (const InputError& error) {
    throw InputError("{} is no drawing of a tree: {}; {}", source, error.what(), kTreeForms);
  }
  return list;
}

}  // namespace bullpen::engine
