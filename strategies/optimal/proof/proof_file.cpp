#include "strategies/optimal/proof/proof_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::strategies::optimal {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

std::string bound_text(Cost bound) { return bound >= kImpossible ? "infinite" : std::to_string(bound); }

// Each id's digits.
engine::CodeList numbers_for(std::size_t count) {
  engine::CodeList list{static_cast<int>(std::to_string(count - 1).size()), U"0123456789",
                        std::vector<engine::Code>(count)};
  for (std::size_t id = 0; id < count; ++id) {
    for (std::size_t i = list.length, rest = id; i-- > 0; rest /= 10) list.codes[id][i] = rest % 10;
  }
  return list;
}

// Any text as one word of a proof.
std::string escaped(std::string_view text) {
  std::string word;
  for (const char byte : text)
    word += byte == ' ' ? "%20" : byte == '#' ? "%23" : byte == '%' ? "%25" : std::string(1, byte);
  return word.empty() ? "%00" : word;
}

}  // namespace

ProofText::ProofText(const engine::Game& game)
    : game_(game),
      numbers_(game.codes().empty() ? numbers_for(game.id_count()) : engine::CodeList()),
      list_(game.codes().empty() ? numbers_ : game.source().codes()) {
  for (const char32_t symbol : list_.alphabet) symbols_.push_back(io::to_utf8({&symbol, 1}));
}

void ProofText::append(std::string& text, engine::CodeId id) const {
  text += ' ';
  for (int i = 0; i < list_.length; ++i) {
    for (const char byte : symbols_[list_.codes[id][i]]) text += byte;
  }
}

// With a blank before it.
std::string ProofText::code_of(engine::CodeId id) const {
  std::string text;
  append(text, id);
  return text;
}

void ProofText::append(std::string& text, const engine::Relabelling& map) const {
  for (int i = 0; i < list_.length; ++i) text += ' ' + std::to_string(map.source[i] + 1);
  text += ' ';
  for (std::size_t symbol = 0; symbol < symbols_.size(); ++symbol) text += symbols_[map.symbol[symbol]];
}

void ProofText::write_words(ProofFile& file) const {
  for (const bool secrets : {true, false}) {
    for (engine::CodeId id = 0; id < game_.id_count(); ++id) {
      if (game_.source().is_secret(id) != secrets) continue;
      const bool reads_otherwise = game_.rules().letter != engine::Letter::code_point;
      file.write((secrets ? "secret" : "guess") + code_of(id) +
                 (reads_otherwise ? " # " + game_.text(id) : "") + '\n');
    }
  }
}

void ProofText::write_table(ProofFile& file) const {
  const engine::ReplyTable& table = *game_.rules().table;
  const std::vector<std::string> replies = io::texts_of(table.replies(), escaped);
  const std::vector<engine::CodeId> secrets = in_order(table.secrets());
  const auto named = [&](engine::CodeId id) { return code_of(id) + ' ' + escaped(game_.text(id)); };
  for (const engine::CodeId secret : secrets) file.write("secret" + named(secret) + '\n');
  for (engine::CodeId column = 0; column < table.column_count(); ++column) {
    std::string line = "column" + named(column);
    for (const engine::CodeId secret : secrets) (line += ' ') += replies[table.cell(secret, column)];
    file.write(line + '\n');
  }
}

std::vector<engine::CodeId> ProofText::in_order(std::vector<engine::CodeId> ids) const {
  std::ranges::sort(ids, {}, [this](engine::CodeId id) { return list_.codes[id]; });
  return ids;
}

// A proof that needs nothing of version 2 says version 1, so that checkers of that version still read it.
void ProofText::write_header(int depth, ProofFile& file) const {
  constexpr const char* kFamilyNames[] = {"bulls", "mastermind", "words", "table"};
  const engine::Rules& rules = game_.rules();
  const bool ends_known = rules.ending == engine::Ending::known;
  const bool has_found_symmetry = game_.symmetry_group() != nullptr && game_.symmetry_group()->is_found;
  std::string text =
      fmt::format("bullpen-proof {}\ncodes {}\nlength {}\nalphabet {}\n",
                  rules.table || ends_known || has_found_symmetry ? 2 : 1,
                  kFamilyNames[static_cast<int>(rules.family)], list_.length, io::join(symbols_, ""));
  if (rules.forbidden_leader() >= 0)
    text += fmt::format("no-leading {}\n", symbols_[rules.forbidden_leader()]);
  if (!rules.table) text += fmt::format("feedback {}\n", rules.feedback().rule().traits.name);
  text += fmt::format("guesses {}\n", engine::pool_names()[static_cast<int>(rules.pool)]);
  file.write(ends_known ? text + "until-known\n" : text);
  if (rules.table) write_table(file);
  if (rules.family == engine::Family::words) write_words(file);
  for (const auto [guess, reply] : game_.history()) {
    // A guess without a column has one reply besides the win.
    const bool only_fails = rules.table && guess >= rules.table->column_count();
    file.write("clue" + code_of(guess) + ' ' + (only_fails ? "no" : escaped(game_.reply_text(reply))) + '\n');
  }
  if (game_.first()) file.write("first" + code_of(*game_.first()) + '\n');
  if (depth != kUnlimited) file.write(fmt::format("max-guesses {}\n", depth));
}

std::string ProofText::cases(engine::Secrets secrets, int depth, Cost bound,
                             std::span<const engine::Relabelling> symmetries) const {
  std::string text =
      fmt::format(" cases {} {}", depth == kUnlimited ? "any" : std::to_string(depth), bound_text(bound));
  // A proof lists all of alike secrets, in the order of their codes.
  std::vector<engine::CodeId> all;
  for (const engine::CodeId secret : secrets) {
    if (game_.alike().empty())
      all.push_back(secret);
    else
      std::ranges::copy(game_.class_of(secret), std::back_inserter(all));
  }
  for (const engine::CodeId secret : in_order(std::move(all))) append(text, secret);
  for (const engine::Relabelling& symmetry : symmetries) append(text += " ;", symmetry);
  return text += '\n';
}

std::string ProofText::relabel(std::int64_t lemma, const engine::Relabelling& map) const {
  std::string text = fmt::format(" relabel {}", lemma);
  append(text, map);
  return text += '\n';
}

std::string ProofText::conclusion(Cost bound) { return fmt::format("conclude {}\n", bound_text(bound)); }

ProofFile::ProofFile(const std::string& path) : file_(path) {
  if (!io::fold_case(path).ends_with(".gz")) return;
  constexpr int kGzipWindow = 15 + 16;
  gzip_ = std::make_unique<z_stream>();
  if (deflateInit2(gzip_.get(), Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, 8, Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
}

ProofFile::~ProofFile() {
  if (gzip_) deflateEnd(gzip_.get());
}

void ProofFile::write(std::string_view text) {
  if (!gzip_) return file_.write(text);
  pending_ += text;
  if (pending_.size() >= kChunkBytes) compress(false);
}

void ProofFile::compress(bool last) {
  std::string packed(kChunkBytes, '\0');
  gzip_->next_in = reinterpret_cast<Bytef*>(pending_.data());
  gzip_->avail_in = static_cast<uInt>(pending_.size());
  do {
    gzip_->next_out = reinterpret_cast<Bytef*>(packed.data());
    gzip_->avail_out = kChunkBytes;
    deflate(gzip_.get(), last ? Z_FINISH : Z_NO_FLUSH);
    file_.write({packed.data(), kChunkBytes - gzip_->avail_out});
  } while (gzip_->avail_out == 0);
  pending_.clear();
}

void ProofFile::commit() {
  if (gzip_) compress(true);
  file_.commit();
}

}  // namespace bullpen::strategies::optimal
