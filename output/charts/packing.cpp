#include "output/charts/packing.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <cstdint>
#include <new>

namespace bullpen::output {
namespace {

constexpr std::size_t kPiece = 1 << 15;

void deflate_onto(std::string& packed, z_stream& stream, std::string_view bytes, int flush) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  do {
    packed.resize(packed.size() + kPiece);
    stream.next_out = reinterpret_cast<Bytef*>(&packed[packed.size() - kPiece]);
    stream.avail_out = kPiece;
    deflate(&stream, flush);
    packed.resize(packed.size() - stream.avail_out);
  } while (stream.avail_out == 0);
}

void close_stream(z_stream* stream) {
  deflateEnd(stream);
  delete stream;
}

}  // namespace

Deflater::Deflater() : stream_(new z_stream{}, close_stream) {
  if (deflateInit(stream_.get(), Z_DEFAULT_COMPRESSION) != Z_OK) throw std::bad_alloc();
}

void Deflater::add(std::string_view bytes) {
  waiting_ += bytes;
  if (waiting_.size() < kPiece) return;
  deflate_onto(packed_, *stream_, waiting_, Z_NO_FLUSH);
  waiting_.clear();
}

std::size_t Deflater::plain_size() const { return stream_->total_in; }

std::string Deflater::packed(const std::string& last) const {
  const decltype(stream_) copy(new z_stream{}, close_stream);
  if (deflateCopy(copy.get(), stream_.get()) != Z_OK) throw std::bad_alloc();
  std::string whole = packed_;
  deflate_onto(whole, *copy, waiting_ + last, Z_FINISH);
  return whole;
}

std::string base64(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t i = 0; i < bytes.size(); i += 3) {
    const std::string_view three = bytes.substr(i, 3);
    std::uint32_t bits = 0;
    for (std::size_t j = 0; j < three.size(); ++j)
      bits |= static_cast<std::uint8_t>(three[j]) << (16 - 8 * j);
    for (std::size_t j = 0; j < 4; ++j) text += j <= three.size() ? kDigits[bits >> (18 - 6 * j) & 63] : '=';
  }
  return text;
}

}  // namespace bullpen::output
