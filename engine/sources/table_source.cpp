// A table as a game. With the ending `known` only its cells count. With `named`, a guess wins on the secret
// of its name whatever the cell holds, and a secret without a column is a guess that only wins or fails.
#include <algorithm>
#include <unordered_map>

#include "engine/source.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

class TableScorer final : public Scorer {
 public:
  TableScorer(const ReplyTable& table, bool has_wins, bool is_wide)
      : table_(table), has_wins_(has_wins), is_wide_(is_wide) {}

  void assign(std::span<const CodeId> guesses) override {
    width_ = in_whole_tiles(guesses.size());
    guesses_.assign(guesses.begin(), guesses.end());
    guesses_.resize(width_ + kTileWidth, guesses.back());
  }

  void score(CodeId secret, std::size_t first, std::size_t count, std::uint8_t* low,
             std::uint8_t* high) const override {
    const ReplyTable::Row row = table_.row(secret);
    const CodeId* const guesses = &guesses_[first];
    const CodeId winner = has_wins_ ? secret : kMaxCodes;
    const auto label = [&](std::size_t i) { return guesses[i] == winner ? kWin : row.label(guesses[i]); };
    for (std::size_t i = 0; i < count && !is_wide_; ++i) low[i] = static_cast<std::uint8_t>(label(i));
    for (std::size_t i = 0; i < count && is_wide_; ++i) {
      low[i] = label(i) % kLowReplies;
      high[i] = label(i) / kLowReplies;
    }
  }

 private:
  const ReplyTable& table_;
  const bool has_wins_;
  const bool is_wide_;
  std::vector<CodeId> guesses_;
};

class TableSource final : public Source {
 public:
  explicit TableSource(const Rules& rules)
      : table_(rules.table), has_wins_(rules.ending == Ending::named), replies_(table_->replies()) {
    if (has_wins_) name_the_win_and_the_miss();
    for (std::size_t reply = has_wins_ ? 0 : 1; reply < replies_.size(); ++reply)
      by_folded_text_.emplace(io::fold_case(io::trim(replies_[reply])), reply);
  }

  std::size_t id_count() const override { return table_->names().size(); }
  std::size_t guess_count() const override { return has_wins_ ? id_count() : table_->column_count(); }
  bool is_secret(CodeId id) const override { return table_->has_row(id); }
  std::string text(CodeId id) const override { return table_->names()[id]; }
  std::optional<CodeId> find(std::string_view text) const override { return table_->find(text); }

  [[noreturn]] void refuse(std::string_view text, bool as_secret, std::string_view place) const override {
    constexpr std::size_t kMostCompared = 20'000;
    std::vector<std::string> names;
    for (CodeId id = 0; id < std::min(id_count(), kMostCompared); ++id) {
      if (as_secret ? is_secret(id) : id < guess_count()) names.push_back(this->text(id));
    }
    const std::string advice = io::did_you_mean(text, names);
    throw InputError("{}: {} is no {} of the table{}", place, io::in_quotes(text),
                     as_secret ? "secret" : "guess",
                     !advice.empty() || names.empty() ? advice : ", such as " + io::in_quotes(names[0]));
  }

  Reply score(CodeId secret, CodeId guess) const override {
    if (has_wins_ && secret == guess) return kWin;
    return guess < table_->column_count() ? table_->cell(secret, guess) : miss_;
  }
  int reply_count() const override { return static_cast<int>(replies_.size()); }
  std::string reply_text(Reply reply) const override { return replies_[reply]; }

  // In any case, where that leaves no doubt.
  std::optional<Reply> parse_reply(std::string_view text) const override {
    const std::string folded = io::fold_case(io::trim(text));
    const auto [first, end] = by_folded_text_.equal_range(folded);
    const auto exact =
        std::find_if(first, end, [&](const auto& entry) { return replies_[entry.second] == text; });
    if (exact != end) return exact->second;
    if (first == end) return has_wins_ && folded == "win" ? std::optional(kWin) : std::nullopt;
    return std::next(first) == end ? std::optional(first->second) : std::nullopt;
  }

  bool may_mean_win(CodeId guess, Reply reply) const override {
    return has_wins_ && is_secret(guess) && guess < table_->column_count() &&
           table_->cell(guess, guess) == reply;
  }

  std::string notation(CodeId guess) const override {
    constexpr std::size_t kMostShown = 12;
    std::vector<bool> is_given(replies_.size());
    for (const CodeId secret : table_->secrets()) is_given[score(secret, guess)] = true;
    std::vector<std::string> shown;
    for (std::size_t reply = 0; reply < replies_.size() && shown.size() <= kMostShown; ++reply) {
      if (is_given[reply]) shown.push_back(shown.size() < kMostShown ? io::in_quotes(replies_[reply]) : "…");
    }
    return "one of " + io::join(shown, ", ");
  }

  Reply label(CodeId secret, CodeId guess) const override {
    return has_wins_ && secret == guess ? kWin : table_->row(secret).label(guess);
  }
  int label_count() const override { return 1 + table_->most_labels(!has_wins_); }
  Reply reply_of(CodeId guess, Reply label) const override {
    return label == kWin ? kWin : guess < table_->column_count() ? table_->reply_of(guess, label) : miss_;
  }
  std::unique_ptr<Scorer> make_scorer() const override {
    return std::make_unique<TableScorer>(*table_, has_wins_, label_count() > kLowReplies);
  }

  int most_parts() const override { return std::max(2, label_count() - (has_wins_ ? 0 : 1)); }
  CodeId first_alike(CodeId secret) const override {
    return has_wins_ ? secret : table_->first_alike(secret);
  }
  const CodeList& codes() const override { return table_->codes(); }
  const std::optional<SymmetryGroup>& symmetry_group() const override { return table_->symmetry_group(); }

 private:
  // The win goes by the table's own word for it, such as "correct", if there is just one and it means nothing
  // else.
  void name_the_win_and_the_miss() {
    const std::size_t others = table_->replies_to_others();
    const auto is_taken = [&](const std::string& text) {
      return std::count(replies_.begin() + 1, replies_.begin() + std::ptrdiff_t(others), text) > 0;
    };
    const auto has_that_word = [&](CodeId secret) {
      return secret >= table_->column_count() || table_->cell(secret, secret) == others;
    };
    const bool has_word = replies_.size() == others + 1 && !replies_.back().empty() &&
                          std::ranges::all_of(table_->secrets(), has_that_word);
    if (has_word) replies_[kWin] = replies_.back();
    while (is_taken(replies_[kWin])) replies_[kWin] += '!';
    replies_.resize(others);
    if (id_count() == table_->column_count()) return;
    const std::string miss = replies_[kWin] == "no" ? "miss" : "no";
    miss_ = static_cast<Reply>(std::ranges::find(replies_, miss) - replies_.begin());
    if (miss_ == replies_.size()) replies_.push_back(miss);
  }

  const std::shared_ptr<const ReplyTable> table_;
  const bool has_wins_;
  std::vector<std::string> replies_;
  Reply miss_ = 0;  // to a guess without a column
  std::unordered_multimap<std::string, Reply> by_folded_text_;
};

}  // namespace

std::shared_ptr<const Source> make_table_source(const Rules& rules) {
  return std::make_shared<TableSource>(rules);
}

}  // namespace bullpen::engine
