#include "engine/table/part_sizes.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

namespace bullpen::engine {

namespace {

constexpr std::size_t kSmallBytes = std::size_t{1} << 20;

// Without a stored table, a tile of a large set can be held as every secret's replies or as every reply's
// counts.
std::size_t bytes_of_replies(std::size_t secrets) { return secrets * (2 * kTileWidth + sizeof(void*)); }
std::size_t bytes_of_counts(std::size_t replies) { return replies * kTileWidth * sizeof(std::uint32_t); }

}  // namespace

std::size_t PartSizes::most_bytes(const Game& game) {
  const std::size_t replies = game.source().label_count();
  return kSmallBytes + 16 * replies +
         2 * std::min(bytes_of_replies(game.secrets().size()), bytes_of_counts(replies));
}

PartSizes::PartSizes(const ResponseTable& table, std::function<void()> heartbeat)
    : table_(table),
      heartbeat_(std::move(heartbeat)),
      reader_(table),
      replies_(table.reply_count()),
      by_reply_(replies_),
      seen_(replies_ + 1),
      sizes_(replies_) {}

void PartSizes::select(Secrets secrets, const Scorer* guesses) {
  secrets_ = secrets;
  guesses_ = guesses;
  splitter_has_secrets_ = false;
  columns_ = (guesses != nullptr ? *guesses : table_.scorer()).width();
  sums_first_ = sums_end_ = columns_;
  if (secrets.size() <= kMaxKernelRows) {
    method_ = replies_ <= kMaxCountedReplies ? Method::byte_counts : Method::pairs;
  } else {
    // Clearing and reading a count for every reply pays only if there are more secrets than replies.
    method_ = std::cmp_less(secrets.size(), replies_) ? Method::scalar : Method::summed_counts;
  }
  const bool in_batches = method_ == Method::summed_counts && (guesses != nullptr || !table_.stored());
  reader_.select(in_batches ? secrets.first(kMaxKernelRows) : secrets, guesses);
}

void PartSizes::measure(Column first) {
  if (method_ == Method::summed_counts) return sum_counts(first);
  tile_ = reader_.tile(first);
  if (method_ == Method::byte_counts) count_part_sizes(tile_, replies_, counts_, parts_);
  if (method_ == Method::pairs) count_distinct_replies(tile_, parts_);
}

void PartSizes::measure(TileLanes tile) {
  if (!splitter_) splitter_.emplace(table_);
  // A very large set is laid out a batch at a time, again for each tile.
  const bool fits = secrets_.size() * splitter_->bytes_each() <= kSmallBytes;
  if (fits && !std::exchange(splitter_has_secrets_, true)) splitter_->select(secrets_);
  const std::size_t lanes = std::bit_width(tile.lanes);
  if (method_ == Method::byte_counts) {
    splitter_->measure_batch(tile, 0, secrets_.size(), counts_);
    std::ranges::fill(parts_, 0);
    for (int reply = 0, end = replies_; reply < end; ++reply) {
      for (std::size_t lane = 0; lane < kTileWidth; ++lane) parts_[lane] += counts_[reply][lane] > 0 ? 1 : 0;
    }
    return;
  }
  sums_first_ = sums_end_ = columns_;
  sums_offset_ = 0;
  sums_.assign(replies_ * kTileWidth, 0);
  constexpr std::size_t kBatch = AnagramSplitter::kBatch;
  for (std::size_t done = 0; done < secrets_.size(); done += kBatch) {
    if (heartbeat_ && done / kBatch % 256 == 255) heartbeat_();
    const std::size_t count = std::min(kBatch, secrets_.size() - done);
    if (!fits) splitter_->select(secrets_.subspan(done, count));
    splitter_->measure_batch(tile, fits ? done : 0, count, counts_);
    add_byte_counts(sums_.data(), lanes);
  }
}

void PartSizes::sum_counts(Column first) {
  const std::size_t tile_sums = replies_ * kTileWidth;
  if (first > sums_first_ && first < sums_end_ && (first - sums_first_) % kTileWidth == 0) {
    sums_offset_ = (first - sums_first_) / kTileWidth * tile_sums;
    return;
  }
  // Starting to score a secret costs more than a tile, so a caller that moves straight on gets several.
  const std::size_t ahead = std::clamp<std::size_t>(kSmallBytes / 4 / bytes_of_counts(replies_), 1, 16);
  const std::size_t tiles_left = (columns_ - first + kTileWidth - 1) / kTileWidth;
  const std::size_t tiles = !reader_.stored() && first == sums_end_ ? std::min(ahead, tiles_left) : 1;
  sums_first_ = first;
  sums_end_ = first + tiles * kTileWidth;
  sums_offset_ = 0;
  sums_.assign(tiles * tile_sums, 0);
  for (std::size_t done = 0; done < secrets_.size(); done += kMaxKernelRows) {
    const Secrets batch =
        secrets_.subspan(done, std::min<std::size_t>(kMaxKernelRows, secrets_.size() - done));
    if (heartbeat_ && done / kMaxKernelRows % 16 == 15) heartbeat_();
    // Scored rows are made a batch at a time, so that they stay in the cache.
    if (!reader_.stored()) reader_.select(batch, guesses_);
    for (std::size_t i = 0; i < tiles; ++i) {
      Tile tile = reader_.tile(first + i * kTileWidth);
      if (reader_.stored()) tile.rows += done;
      tile.row_count = static_cast<int>(batch.size());
      add_counts(tile, &sums_[i * tile_sums]);
    }
  }
}

void PartSizes::add_counts(const Tile& tile, std::uint32_t* sums) {
  const std::size_t replies = replies_;
  if (replies > kMaxCountedReplies) {
    for (int row = 0; row < tile.row_count; ++row) {
      const std::uint8_t* const soon = tile.rows[std::min(row + 8, tile.row_count - 1)] + tile.offset;
      __builtin_prefetch(soon);
      __builtin_prefetch(soon + tile.high_offset);
      for (std::size_t lane = 0; lane < kTileWidth; ++lane) ++sums[lane * replies + tile.reply(row, lane)];
    }
    return;
  }
  count_part_sizes(tile, replies_, counts_, parts_);
  add_byte_counts(sums, kTileWidth);
}

void PartSizes::add_byte_counts(std::uint32_t* sums, std::size_t lanes) {
  for (int reply = 0, end = replies_; reply < end; ++reply) {
    std::uint32_t* __restrict of_reply = sums + reply * kTileWidth;
    for (std::size_t lane = 0; lane < (lanes + 15) / 16 * 16; ++lane) of_reply[lane] += counts_[reply][lane];
  }
}

template <class ReplyOf>
std::span<const std::uint32_t> PartSizes::tally(ReplyOf reply_of) {
  std::uint32_t* const by_reply = by_reply_.data();
  Reply* const seen = seen_.data();
  seen[0] = kWin;
  by_reply[kWin] = 1;  // so that the winning part keeps the first place
  std::size_t parts = 1;
  for (int i = 0, count = static_cast<int>(secrets_.size()); i < count; ++i) {
    const Reply reply = reply_of(i);
    seen[parts] = reply;
    parts += by_reply[reply]++ == 0 ? 1 : 0;
  }
  for (std::size_t i = 0; i < parts; ++i) sizes_[i] = std::exchange(by_reply[seen[i]], 0);
  --sizes_[0];
  seen_count_ = parts;
  return {sizes_.data(), parts};
}

std::span<const std::uint32_t> PartSizes::sizes(std::size_t lane) {
  seen_count_ = 0;
  if (method_ == Method::byte_counts) {
    for (int reply = 0, end = replies_; reply < end; ++reply) sizes_[reply] = counts_[reply][lane];
  } else if (method_ == Method::summed_counts) {
    if (replies_ > kMaxCountedReplies)
      return std::span(sums_).subspan(sums_offset_ + lane * replies_, replies_);
    for (int reply = 0, end = replies_; reply < end; ++reply)
      sizes_[reply] = sums_[sums_offset_ + reply * kTileWidth + lane];
  } else {
    return tally([tile = tile_, lane](int i) { return tile.reply(i, lane); });
  }
  return sizes_;
}

std::uint32_t PartSizes::size_of(Reply reply, std::size_t lane) const {
  assert(replies_ <= kMaxCountedReplies);
  return method_ == Method::byte_counts ? counts_[reply][lane]
                                        : sums_[sums_offset_ + reply * kTileWidth + lane];
}

std::span<const std::uint32_t> PartSizes::sizes_of(Column guess) {
  return tally([&](int i) { return table_.reply(secrets_[i], guess); });
}

}  // namespace bullpen::engine
