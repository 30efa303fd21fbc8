#include "strategies/optimal/proof/proof_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "io/unicode.hpp"

namespace bullpen::strategies::optimal {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;

std::string bound_text(Cost bound) { return bound >= kImpossible ? "infinite" : std::to_string(bound); }

}  // namespace

ProofText::ProofText(const engine::Game& game) : game_(game) {
  for (const char32_t symbol : game.rules().alphabet) symbols_.push_back(io::to_utf8({&symbol, 1}));
}

void ProofText::append(std::string& text, const engine::Code& code) const {
  text += ' ';
  for (int i = 0; i < game_.rules().length; ++i) {
    for (const char byte : symbols_[code[i]]) text += byte;
  }
}

void ProofText::append(std::string& text, const engine::Relabelling& map) const {
  for (int i = 0; i < game_.rules().length; ++i) text += ' ' + std::to_string(map.source[i] + 1);
  text += ' ';
  for (std::size_t symbol = 0; symbol < symbols_.size(); ++symbol) text += symbols_[map.symbol[symbol]];
}

std::string ProofText::header(int depth) const {
  constexpr const char* kFamilyNames[] = {"bulls", "mastermind", "words"};
  const engine::Rules& rules = game_.rules();
  std::string text =
      fmt::format("bullpen-proof {}\ncodes {}\nlength {}\nalphabet {}\n", kProofVersion,
                  kFamilyNames[static_cast<int>(rules.family)], rules.length, io::to_utf8(rules.alphabet));
  if (rules.forbidden_leader() >= 0)
    text += fmt::format("no-leading {}\n", symbols_[rules.forbidden_leader()]);
  text += fmt::format("feedback {}\nguesses {}\n", rules.feedback().rule().traits.name,
                      engine::pool_names()[static_cast<int>(rules.pool)]);
  for (const engine::Code& word : rules.words) text += fmt::format("secret {}\n", rules.text(word));
  for (const engine::Code& word : rules.guess_words) {
    if (!std::binary_search(rules.words.begin(), rules.words.end(), word))
      text += fmt::format("guess {}\n", rules.text(word));
  }
  for (const engine::Clue& clue : game_.history())
    text += fmt::format("clue {} {}\n", rules.text(clue.guess), game_.feedback().text(clue.reply));
  if (game_.first()) text += fmt::format("first {}\n", game_.text(*game_.first()));
  if (depth != kUnlimited) text += fmt::format("max-guesses {}\n", depth);
  return rules.as_stored(std::move(text));
}

std::string ProofText::cases(engine::Secrets secrets, int depth, Cost bound,
                             std::span<const engine::Relabelling> symmetries) const {
  std::string text =
      fmt::format(" cases {} {}", depth == kUnlimited ? "any" : std::to_string(depth), bound_text(bound));
  for (const engine::CodeId secret : secrets) append(text, game_.codes()[secret]);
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
