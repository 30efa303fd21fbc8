#include "piles/wording/overview.hpp"

#include <map>
#include <utility>

#include "io/strings.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

constexpr std::int64_t kMostStarts = 100'000;
constexpr std::size_t kMostMovesWeighed = 500'000;
constexpr std::size_t kMostRowsOfMoves = 8;
constexpr std::size_t kMostRowsOfCases = 16;
constexpr std::int64_t kMostRanksInFull = 6;

// A start, and a move that wins it as soon as any does.
struct Win {
  const Start* start;
  Move move;
  Position to;
};
using Rows = std::vector<std::vector<Win>>;

// Few rows that give each start one win, where the wins of a row have the same key. Each row is the largest
// that is left.
template <class Key>
Rows gather(std::vector<Win> wins, Key key) {
  Rows rows;
  while (!wins.empty() && rows.size() <= kMostRowsOfMoves) {
    std::map<std::decay_t<decltype(std::invoke(key, wins[0]))>, std::vector<Win>> groups;
    for (const Win& win : wins) {
      std::vector<Win>& group = groups[std::invoke(key, win)];
      if (group.empty() || group.back().start != win.start) group.push_back(win);
    }
    rows.push_back(
        std::ranges::max_element(groups, {}, [](const auto& group) { return group.second.size(); })->second);
    std::erase_if(wins, [&](const Win& win) {
      return std::ranges::binary_search(rows.back(), win.start, {}, &Win::start);
    });
  }
  std::ranges::sort(rows, {}, [](const std::vector<Win>& row) { return row[0].start; });
  return rows;
}

// "a", "a, b, c" or "a … z", without repeats.
template <class Text>
std::string ends_of(const std::vector<Win>& row, Text text) {
  constexpr std::size_t kMostListed = 3;
  const bool is_long = row.size() > kMostListed;
  std::vector<std::string> texts = io::texts_of(is_long ? std::vector{row.front(), row.back()} : row, text);
  texts.erase(std::unique(texts.begin(), texts.end()), texts.end());
  return io::join(texts, is_long ? " … " : ", ");
}

// Many lone numbers are given as a set, unless they are all ends of the game, which matter little.
std::string reached_by(const std::vector<Win>& row, const Blackboard& board) {
  const auto is_over = [&](const Win& win) { return result_for_last_mover(board.game, win.to).has_value(); };
  if (row.size() <= 3 || std::ranges::all_of(row, is_over) || row[0].to.size() > 1)
    return ends_of(row, [&](const Win& win) {
      return is_over(win) ? board.game.position_text(win.to) : board.name(win.to);
    });
  std::set<std::int64_t> numbers;
  for (const Win& win : row) numbers.insert(win.to[0]);
  return numbers_text(std::vector(numbers.begin(), numbers.end()));
}

}  // namespace

bool Overview::suits(const Starts& starts) {
  return starts.ranges().size() == 1 && starts.ranges()[0].size() <= kMostStarts && !starts.are_listed();
}

Overview::Overview(Blackboard& board, const Starts& starts)
    : board_(board),
      starts_(starts),
      name_(starts.ranges()[0].name),
      all_(starts.sorted(board.control, sizeof(Start))) {
  std::ranges::sort(all_, {}, [](const Start& start) { return start.values[0]; });
}

template <class IsWanted>
Overview::Members Overview::those(IsWanted is_wanted) const {
  Members members;
  for (const Start& start : all_) {
    if (is_wanted(board_.mark(start.position()))) members.push_back(&start);
  }
  return members;
}

std::string Overview::values(const Members& members) const {
  std::vector<std::int64_t> numbers;
  for (const Start* start : members) numbers.push_back(start->values[0]);
  return numbers.empty() ? "—" : numbers_text(numbers);
}

void Overview::tell_winning_moves(const Members& members) {
  std::vector<Win> wins;
  std::size_t weighed = 0;
  for (auto member = members.begin(); member != members.end() && weighed < kMostMovesWeighed; ++member) {
    board_.control.throw_if_stopped();
    const Outcome quickest{Winner::second, board_.solution.outcome((*member)->position()).plies - 1};
    for (Option& option : options(board_.solution, (*member)->position())) {
      weighed += option.moves.size();
      for (const Move& move : option.outcome == quickest ? option.moves : std::vector<Move>())
        wins.push_back({*member, move, option.to});
    }
  }
  Rows rows = gather(wins, &Win::move);
  if (rows.size() > kMostRowsOfMoves / 2) {
    if (Rows others = gather(wins, &Win::to); others.size() < rows.size()) rows = std::move(others);
  }
  const bool is_cut = rows.size() > kMostRowsOfMoves || weighed >= kMostMovesWeighed;
  output::Table table{{name_, board_.words("Move", "Ход"), board_.words("Leads to", "Получается")}};
  for (const std::vector<Win>& row : rows) {
    Members starts;
    for (const Win& win : row) starts.push_back(win.start);
    const auto label = [&](const Win& win) { return board_.game.move_text(win.move, board_.language); };
    table.rows.push_back({values(starts), ends_of(row, label), reached_by(row, board_)});
  }
  if (is_cut) table.rows.push_back({"…", "", ""});
  if (table.rows.size() > 1) return board_.add(std::move(table));
  for (const std::vector<output::Cell>& row : table.rows)
    board_.say("The winning move is {}, which leads to {}.", "Выигрышный ход — {}, он даёт {}.", row[1].text,
               row[2].text);
}

// Where a move leads to positions that are no starts, this is how their marks are found by hand.
void Overview::tell_first_moves(Mark mark) {
  const bool is_won = mark.winner == Winner::first;
  const std::int64_t rank = mark.rank();
  // The marks of the columns: for a win, the losing mark that it needs and the winning one that borders on
  // it.
  std::vector<std::int64_t> ranks = {rank - 2, rank - 1};
  if (!is_won) ranks.clear();
  for (std::int64_t won = 1; !is_won && won < rank; won += 2) ranks.push_back(won);
  std::map<Move, std::vector<Members>> by_move;
  for (const Start* start : those([&](Mark own) { return own.rank() >= rank; })) {
    board_.control.throw_if_stopped();
    for (const Option& option : options(board_.solution, start->position())) {
      // A move that loses at once counts with those that lead to W1.
      const std::int64_t reached = board_.mark(option.outcome).rank();
      const auto column = std::ranges::find(ranks, reached < 0 ? 1 : reached);
      for (const Move& move : option.moves) {
        std::vector<Members>& row = by_move.try_emplace(move, ranks.size()).first->second;
        if (column != ranks.end()) row[column - ranks.begin()].push_back(start);
      }
    }
    if (by_move.size() > kMostRowsOfMoves) return;
  }
  if (by_move.empty()) return;
  if (is_won) {
    board_.say(
        "Such an {1} need not be a start. It is usually next to a {2}, so for each move we find the "
        "remaining {0} at which it leads to either:",
        "Нужная позиция {1} может и не быть начальной. Искать её стоит на границе с {2}, поэтому для каждого "
        "хода найдём, при каких из оставшихся {0} он ведёт в {2}, а при каких — в {1}:",
        name_, board_.text(Mark::of_rank(rank - 1)), board_.text(Mark::of_rank(rank - 2)));
  } else {
    board_.say("For each move we find the remaining {} at which it leads there:",
               "Для каждого хода найдём, при каких из оставшихся {} он туда ведёт:", name_);
  }
  output::Table table{{board_.words("Move", "Ход")}};
  for (const std::int64_t column : ranks) {
    const std::string losing =
        column == 1 && board_.can_loser_end() ? board_.words(" or loses", " или проигрывает") : "";
    table.columns.push_back(board_.words("Leads to {}{} at {}", "Ведёт в {}{} при {}",
                                         board_.text(Mark::of_rank(column)), losing, name_));
  }
  for (const auto& [move, row] : by_move) {
    table.rows.push_back({board_.game.move_text(move, board_.language)});
    for (const Members& cell : row) table.rows.back().emplace_back(values(cell));
  }
  board_.add(std::move(table));
}

// The losing positions that these starts are, or that they are won by: of the examples, or else of the first.
void Overview::go_through(const Members& members, const std::vector<Position>& examples) {
  std::vector<Position> lost;
  for (const Start* start : members) {
    const auto is_it = [&](const Position& example) {
      return std::ranges::equal(example, start->position());
    };
    if (std::ranges::any_of(examples, is_it)) lost.push_back(start->copy_position());
  }
  const bool is_example = !lost.empty();
  if (!is_example) lost.push_back(members[0]->copy_position());
  for (Position& position : lost) {
    if (const std::optional<Option> win = quickest_win(board_.solution, position)) position = win->to;
  }
  board_.go_through(lost, is_example && board_.is_numbered ? kMostRowsOfCases : kMostRowsOfCases / 2);
}

void Overview::tell(Mark mark, bool is_last, const std::vector<Position>& examples) {
  const std::int64_t rank = mark.rank();
  const Members members = those([&](Mark own) { return own == mark; });
  if (members.empty() && rank < 1) return;
  board_.new_paragraph();
  const bool is_new = rank < 1 || !board_.has_defined(rank);
  rank < 1 ? board_.write(mark.definition(board_.language)) : board_.define_marks(rank);
  if (rank == 1) board_.write(winning_end(board_.game, board_.language));
  if (board_.game.width() > 1 && is_last && rank > 1 && rank <= kMostRanksInFull) tell_first_moves(mark);
  if (members.empty())
    return board_.say("No start is {}.", "Среди начальных позиций {} нет.", board_.text(mark));
  const bool is_won = mark.winner == Winner::first;
  if (is_won) go_through(members, examples);
  // A search that has ended early knows only some.
  const bool knows_all = std::ranges::none_of(all_, [&](const Start& start) {
    const Outcome outcome = board_.solution.outcome(start.position());
    return outcome.winner == Winner::unknown && outcome.plies < rank;
  });
  knows_all ? board_.say("The starts that are {}: {} = {}.", "Начальные позиции {}: {} = {}.",
                         board_.text(mark), name_, values(members))
            : board_.say("Some starts that are {}: {} = {}.", "Среди начальных позиций {} есть {} = {}.",
                         board_.text(mark), name_, values(members));
  if (is_won) tell_winning_moves(members);
  if (!is_won && (is_new || is_last)) go_through(members, examples);
}

void Overview::tell_up_to(Mark last, const std::vector<Position>& examples) {
  if (last.rank() <= told_rank_) {
    const Members members = those([&](Mark own) { return own == last; });
    if (members.empty())
      return board_.say("As shown above, no start is {}.",
                        "Как показано выше, среди начальных позиций {} нет.", board_.text(last));
    board_.say("As shown above, the starts that are {} are {} = {}.",
               "Как показано выше, начальные позиции {} — это {} = {}.", board_.text(last), name_,
               values(members));
    return go_through(members, examples);
  }
  if (last.rank() > kMostRanksInFull && told_rank_ < last.rank() - 1) {
    board_.define_marks(last.rank());
    output::Table table{{board_.words("Mark", "Позиции"), name_}};
    for (std::int64_t rank = std::max<std::int64_t>(told_rank_ + 1, 1); rank < last.rank(); ++rank) {
      const bool is_full = table.rows.size() == kMostRowsOfCases;
      const Mark mark = Mark::of_rank(rank);
      table.rows.push_back({is_full ? "…" : board_.text(mark),
                            is_full ? "" : values(those([&](Mark own) { return own == mark; }))});
      if (is_full) break;
    }
    board_.add(std::move(table));
    told_rank_ = last.rank() - 1;
  }
  while (told_rank_ < last.rank()) {
    ++told_rank_;
    tell(Mark::of_rank(told_rank_), told_rank_ == last.rank(), examples);
  }
}

void Overview::tell_all() {
  const auto won_by = [&](Winner side) { return those([&](Mark own) { return own.winner == side; }); };
  if (std::exchange(has_told_all_, true)) {
    std::vector<std::string> parts;
    for (const Winner side : {Winner::first, Winner::second, Winner::draw}) {
      if (const Members members = won_by(side); !members.empty())
        parts.push_back(board_.words("{} for {} = {}", "{} при {} = {}", winner_name(side, board_.language),
                                     name_, values(members)));
    }
    return board_.say("As shown above, the outcomes are: {}.", "Как показано выше, победители таковы: {}.",
                      io::join(parts, "; "));
  }
  board_.new_paragraph();
  board_.define_marks(0);
  const Members lost = won_by(Winner::second);
  if (lost.empty()) {
    board_.say("No start is losing.", "Среди начальных позиций проигрышных нет.");
  } else {
    board_.say("The losing starts are {} = {}.", "Проигрышные начальные позиции: {} = {}.", name_,
               values(lost));
    // The two that are lost soonest show how it goes.
    Members soonest = lost;
    std::ranges::stable_sort(soonest, {},
                             [&](const Start* start) { return board_.mark(start->position()).rank(); });
    std::vector<Position> first;
    for (const Start* start : std::span(soonest).first(std::min<std::size_t>(soonest.size(), 2)))
      first.push_back(start->copy_position());
    go_through(soonest, first);
  }
  if (const Members drawn = won_by(Winner::draw); !drawn.empty()) {
    board_.new_paragraph();
    board_.say(
        "From {} = {} no move leads to a losing position, but some move avoids the winning ones, so play "
        "need never end: these are draws.",
        "При {} = {} нет хода в проигрышную позицию, но есть ход, который не ведёт в выигрышную, и игра "
        "может длиться бесконечно: это ничьи.",
        name_, values(drawn));
  }
  if (const Members won = won_by(Winner::first); !won.empty()) {
    board_.new_paragraph();
    board_.say("The winning starts are {} = {}.", "Выигрышные начальные позиции: {} = {}.", name_,
               values(won));
    tell_winning_moves(won);
  }
}

std::optional<Start> Overview::nearest_to(Mark mark) const {
  const Start* nearest = nullptr;
  double best_share = -1;
  std::size_t weighed = 0;
  for (const Start* start : those([&](Mark own) { return own.rank() > mark.rank(); })) {
    const std::vector<Option> choices = options(board_.solution, start->position());
    const auto fitting = std::ranges::count_if(
        choices, [&](const Option& option) { return board_.mark(option.outcome).rank() < mark.rank(); });
    const double share = static_cast<double>(fitting) / static_cast<double>(choices.size());
    if (share > best_share) std::tie(nearest, best_share) = std::pair(start, share);
    if ((weighed += choices.size()) > kMostMovesWeighed) break;
  }
  return nearest != nullptr ? std::optional(*nearest) : std::nullopt;
}

}  // namespace bullpen::piles
