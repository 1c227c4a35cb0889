// A binary decoder generated from a schema, with a checksum table that is built at build time.
#include <stagecraft/stage.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <vector>

struct Field {
  const char* name;
  unsigned bits;
  bool is_signed = false;
};

const Field kSchema[] = {{"version", 3}, {"urgent", 1}, {"channel", 12}, {"offset", 9, true}, {"length", 7}};

struct Header {
  unsigned version : 3;
  unsigned urgent : 1;
  unsigned channel : 12;
  int offset;
  union {
    std::uint32_t crc;
    unsigned char crc_bytes[4];
  };
};

class BitReader {
 public:
  explicit BitReader(stage::dyn<const std::uint8_t*> data) : data_(data) {}
  std::int64_t read(unsigned bits, bool is_signed) {
    std::uint64_t value = 0;
    for (unsigned done = 0; done < bits;) {
      const unsigned take = std::min(bits - done, 8 - position_ % 8);
      value |= std::uint64_t((data_[position_ / 8] >> position_ % 8) & ((1u << take) - 1)) << done;
      done += take;
      position_ += take;
    }
    if (is_signed && (value >> (bits - 1)) != 0) value |= ~0ull << bits;
    return static_cast<std::int64_t>(value);
  }
  unsigned bytes() const { return (position_ + 7) / 8; }

 private:
  stage::dyn<const std::uint8_t*> data_;
  unsigned position_ = 0;
};

std::uint32_t crc32(const std::uint8_t* data, std::size_t size) {
  static const auto table = [] {
    std::array<std::uint32_t, 256> entries{};
    for (std::uint32_t i = 0; i < 256; ++i) {
      std::uint32_t c = i;
      for (int k = 0; k < 8; ++k) c = c & 1 ? 0xEDB88320u ^ (c >> 1) : c >> 1;
      entries[i] = c;
    }
    return entries;
  }();
  std::uint32_t crc = ~0u;
  while (size--) crc = table[(crc ^ *data++) & 0xFF] ^ (crc >> 8);
  return ~crc;
}

STAGED std::optional<Header> decode(const std::uint8_t* packet, std::size_t size) {
  if (size < 4) return std::nullopt;
  BitReader reader(packet);
  std::map<std::string, stage::dyn<std::int64_t>> values;
  for (const Field& field : kSchema) values[field.name] = reader.read(field.bits, field.is_signed);
  if (reader.bytes() + values["length"] > static_cast<std::int64_t>(size)) return {};
  Header header;
  std::memset(&header, 0, sizeof header);
  header.version = values["version"];
  header.urgent = values.at("urgent") != 0;
  header.channel = values["channel"];
  header.channel -= 7;
  header.offset = static_cast<int>(values["offset"]);
  header.crc = crc32(packet + reader.bytes(), values["length"]);
  return header;
}

int main() {
  std::vector<std::uint8_t> packet(40);
  for (unsigned seed = 1; seed < 12; ++seed) {
    for (std::size_t i = 0; i < packet.size(); ++i) packet[i] = (seed * 37 + i * seed * 11) & 0xFF;
    if (const auto h = decode(packet.data(), seed == 3 ? 2 : packet.size()))
      std::printf("%u %u %u %d %08x %u\n", h->version, h->urgent, h->channel, h->offset, h->crc, h->crc_bytes[0]);
    else
      std::puts("bad");
  }
}
