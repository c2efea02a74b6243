#pragma once

// A different table entry for each lane, without gather instructions, which are slow on many processors.

#include <array>

#include <rastrum/math/simd/lanes.h>

HWY_BEFORE_NAMESPACE();
namespace rastrum::HWY_NAMESPACE {

// Four values for each lane.
using Columns = std::array<Floats, 4>;

// Fills a vector with 16-byte pieces: piece i is at address_of(i).
template <int kFirst = 0, class Tag = hn::ScalableTag<float>, class AddressOf>
HWY_INLINE hn::Vec<Tag> load_pieces(const AddressOf& address_of) {
  constexpr int kPieces = hn::MaxLanes(Tag()) / 4;
  if constexpr (kPieces == 1) {
    return hn::BitCast(Tag(),
                       hn::LoadU(hn::Full128<uint8_t>(),
                                 static_cast<const uint8_t*>(static_cast<const void*>(address_of(kFirst)))));
#if HWY_TARGET == HWY_AVX3
  } else if constexpr (kPieces == 4) {
    // Masked broadcasts are quicker than inserts.
    const auto piece = [&](int i) {
      return _mm_loadu_ps(static_cast<const float*>(static_cast<const void*>(address_of(i))));
    };
    __m512 lanes = _mm512_castps128_ps512(piece(0));
    for (int i = 1; i < 4; ++i) lanes = _mm512_mask_broadcast_f32x4(lanes, 0xf << 4 * i, piece(i));
    return Floats{lanes};
#endif
  } else {
    return hn::Combine(Tag(), load_pieces<kFirst + kPieces / 2, hn::Half<Tag>>(address_of),
                       load_pieces<kFirst, hn::Half<Tag>>(address_of));
  }
}

// Transposes the 4x4 matrix in each 16-byte piece.
HWY_INLINE Columns transpose(const Columns& in) {
  const hn::ScalableTag<uint64_t> pairs;
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(kFloat, in[0], in[1]));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(kFloat, in[2], in[3]));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(kFloat, in[0], in[1]));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(kFloat, in[2], in[3]));
  return {as_floats(hn::InterleaveLower(pairs, low01, low23)),
          as_floats(hn::InterleaveUpper(pairs, low01, low23)),
          as_floats(hn::InterleaveLower(pairs, high01, high23)),
          as_floats(hn::InterleaveUpper(pairs, high01, high23))};
}

// Loads the 16 bytes at address_of(lane) for every lane.
template <class AddressOf>
HWY_INLINE Columns load_rows(const AddressOf& address_of) {
  const auto every_fourth = [&](int first) RASTRUM_INLINE_LAMBDA {
    return load_pieces([&](int piece) { return address_of(4 * piece + first); });
  };
  return transpose({every_fourth(0), every_fourth(1), every_fourth(2), every_fourth(3)});
}

// table[index], for a table of 16 entries.
template <class T>
HWY_INLINE auto look_up_16(const T* table, Ints index) {
  if constexpr (kLanes == 4) {
    return hn::GatherIndex(hn::ScalableTag<T>(), table, index);
  } else {
    const Ints lanes = kLanes == 16 ? index : index & splat(kLanes - 1);
    const auto low = permute(load(table), lanes);
    if constexpr (kLanes == 16) return low;
    return select(index < splat(kLanes), low, permute(load(table + 16 - kLanes), lanes));
  }
}

#if HWY_TARGET == HWY_AVX3
// table[index % 64]. The first permute leaves the other lanes' indices in place for the second.
HWY_INLINE Floats look_up_64(const void* table, Ints index) {
  const auto part = [table](int i) { return _mm512_loadu_ps(static_cast<const float*>(table) + 16 * i); };
  const __mmask16 high = _mm512_test_epi32_mask(index.raw, _mm512_set1_epi32(32));
  const __mmask16 low = _mm512_testn_epi32_mask(index.raw, _mm512_set1_epi32(32));
  const __m512 mixed = _mm512_mask2_permutex2var_ps(part(0), index.raw, low, part(1));
  return Floats{_mm512_mask2_permutex2var_ps(part(2), _mm512_castps_si512(mixed), high, part(3))};
}
#endif

// out[lane] = table[byte kByte of words[lane]], for a table of 128 entries.
template <int kByte>
HWY_INLINE void look_up_128(const int32_t* table, const int32_t* words, int32_t* out) {
#if HWY_TARGET == HWY_AVX3
  const Ints index = hn::ShiftRight<8 * kByte>(load(words));
  store(
      as_ints(select(hn::TestBit(index, splat(64)), look_up_64(table + 64, index), look_up_64(table, index))),
      out);
#else
  for (int lane = 0; lane < kLanes; ++lane)
    out[lane] = table[reinterpret_cast<const uint8_t*>(words + lane)[kByte]];
#endif
}

// Up to 64 rows of four 32-bit values. AVX-512 permutes the columns where they lie; narrower targets are
// faster with a transposed copy.
class RowTable {
 public:
  static constexpr int kRows = 64;

  // Each column has room for kRows values, and stays unchanged while the table is in use.
  HWY_INLINE void assign(const std::array<const void*, 4>& columns, [[maybe_unused]] int rows) {
#if HWY_TARGET == HWY_AVX3
    columns_ = columns;
#else
    for (int row = 0; row < rows; row += kLanes) {
      const auto column = [&](int i) { return load(static_cast<const float*>(columns[i]) + row); };
      const Columns pieces = transpose({column(0), column(1), column(2), column(3)});
      for (int i = 0; i < 4; ++i) {
        const hn::Full128<float> piece;
        hn::StoreU(hn::Vec128<float>(lower_piece(pieces[i])), piece, rows_[row + i]);
#if HWY_TARGET == HWY_AVX2
        hn::StoreU(hn::UpperHalf(piece, pieces[i]), piece, rows_[row + i + 4]);
#endif
      }
    }
#endif
  }

  // Keys for fetch, from words with a row's number in each byte. They are the words themselves, or a copy in
  // `room`: doubled, a number fits x86's addressing modes.
  static HWY_INLINE const int32_t* keys_for(const int32_t* words, int count, int32_t* room) {
    if constexpr (HWY_TARGET == HWY_AVX3) return words;
    for (int i = 0; i < count; i += kLanes) store(hn::ShiftLeft<1>(load(words + i)), room + i);
    return room;
  }

  // For each lane, the row that byte kByte of its key names.
  template <int kByte>
  HWY_INLINE Columns fetch(const int32_t* keys) const {
#if HWY_TARGET == HWY_AVX3
    const Ints index = hn::ShiftRight<8 * kByte>(load(keys));
    return {look_up_64(columns_[0], index), look_up_64(columns_[1], index), look_up_64(columns_[2], index),
            look_up_64(columns_[3], index)};
#else
    return load_rows([&](int lane) {
      return reinterpret_cast<const uint64_t*>(&rows_) + reinterpret_cast<const uint8_t*>(keys + lane)[kByte];
    });
#endif
  }

  // One row for all lanes.
  HWY_INLINE Columns repeat(int row) const {
    const auto column = [&](int i) {
#if HWY_TARGET == HWY_AVX3
      float value;
      hwy::CopyBytes<4>(static_cast<const float*>(columns_[i]) + row, &value);
      return splat(value);
#else
      return splat(rows_[row][i]);
#endif
    };
    return {column(0), column(1), column(2), column(3)};
  }

 private:
#if HWY_TARGET == HWY_AVX3
  std::array<const void*, 4> columns_;
#else
  static HWY_INLINE hn::Vec128<float> lower_piece(Floats lanes) {
#if HWY_TARGET == HWY_AVX2
    return hn::LowerHalf(lanes);
#else
    return lanes;
#endif
  }

  alignas(16) float rows_[kRows][4];
#endif
};

}  // namespace rastrum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
