// Well-known openings. Each line ends with level material and White to move.
#pragma once

namespace chess {

struct Opening {
  const char* name;
  const char* moves;  // These are in SAN.
};

constexpr Opening kBook[] = {
    {"Ruy Lopez, Closed", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6"},
    {"Ruy Lopez, Berlin", "e4 e5 Nf3 Nc6 Bb5 Nf6 d3 Bc5"},
    {"Ruy Lopez, Exchange", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O f6"},
    {"Italian Game", "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6"},
    {"Two Knights Defence", "e4 e5 Nf3 Nc6 Bc4 Nf6 d3 Be7"},
    {"Scotch Game", "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Bc5 Be3 Qf6 c3 Nge7"},
    {"Four Knights Game", "e4 e5 Nf3 Nc6 Nc3 Nf6 Bb5 Bb4 O-O O-O d3 d6"},
    {"Petrov Defence", "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 d4 d5"},
    {"Philidor Defence", "e4 d6 d4 Nf6 Nc3 e5 Nf3 Nbd7"},
    {"Vienna Game", "e4 e5 Nc3 Nf6 g3 Bc5 Bg2 d6"},
    {"Bishop's Opening", "e4 e5 Bc4 Nf6 d3 c6 Nf3 d5 Bb3 Bd6"},
    {"Sicilian, Najdorf", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"},
    {"Sicilian, Dragon", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 g6"},
    {"Sicilian, Classical", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 Nc6"},
    {"Sicilian, Taimanov", "e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6 Nc3 Qc7"},
    {"Sicilian, Kan", "e4 c5 Nf3 e6 d4 cxd4 Nxd4 a6"},
    {"Sicilian, Rossolimo", "e4 c5 Nf3 Nc6 Bb5 g6 O-O Bg7"},
    {"Sicilian, Alapin", "e4 c5 c3 Nf6 e5 Nd5 Nf3 Nc6"},
    {"Sicilian, Closed", "e4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7 d3 d6"},
    {"French, Winawer", "e4 e6 d4 d5 Nc3 Bb4 e5 c5 a3 Bxc3+ bxc3 Ne7"},
    {"French, Steinitz", "e4 e6 d4 d5 Nc3 Nf6 e5 Nfd7 f4 c5 Nf3 Nc6"},
    {"French, Tarrasch", "e4 e6 d4 d5 Nd2 Nf6 e5 Nfd7 Bd3 c5 c3 Nc6"},
    {"French, Advance", "e4 e6 d4 d5 e5 c5 c3 Nc6 Nf3 Qb6"},
    {"Caro-Kann, Classical", "e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5 Ng3 Bg6"},
    {"Caro-Kann, Advance", "e4 c6 d4 d5 e5 Bf5 Nf3 e6"},
    {"Caro-Kann, Panov", "e4 c6 d4 d5 exd5 cxd5 c4 Nf6 Nc3 e6"},
    {"Scandinavian Defence", "e4 d5 exd5 Qxd5 Nc3 Qa5 d4 Nf6"},
    {"Pirc Defence", "e4 d6 d4 Nf6 Nc3 g6 Nf3 Bg7"},
    {"Modern Defence", "e4 g6 d4 Bg7 Nc3 d6 Be3 a6"},
    {"Alekhine Defence", "e4 Nf6 e5 Nd5 d4 d6 Nf3 g6"},
    {"Queen's Gambit Declined", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O"},
    {"Queen's Gambit, Exchange", "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6"},
    {"Queen's Gambit Accepted", "d4 d5 c4 dxc4 Nf3 Nf6 e3 e6 Bxc4 c5"},
    {"Tarrasch Defence", "d4 d5 c4 e6 Nc3 c5 cxd5 exd5 Nf3 Nc6"},
    {"Slav Defence", "d4 d5 c4 c6 Nf3 Nf6 Nc3 dxc4 a4 Bf5 e3 e6 Bxc4 Bb4"},
    {"Semi-Slav Defence", "d4 d5 c4 c6 Nf3 Nf6 Nc3 e6 e3 Nbd7"},
    {"Catalan Opening", "d4 Nf6 c4 e6 g3 d5 Bg2 Be7 Nf3 O-O"},
    {"Nimzo-Indian, Rubinstein", "d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O"},
    {"Nimzo-Indian, Classical", "d4 Nf6 c4 e6 Nc3 Bb4 Qc2 O-O a3 Bxc3+ Qxc3 b6"},
    {"Queen's Indian Defence", "d4 Nf6 c4 e6 Nf3 b6 g3 Bb7 Bg2 Be7"},
    {"Bogo-Indian Defence", "d4 Nf6 c4 e6 Nf3 Bb4+ Bd2 Qe7"},
    {"King's Indian, Classical", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O Be2 e5"},
    {"King's Indian, Saemisch", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 f3 O-O"},
    {"Gruenfeld, Exchange", "d4 Nf6 c4 g6 Nc3 d5 cxd5 Nxd5 e4 Nxc3 bxc3 Bg7"},
    {"Modern Benoni", "d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6"},
    {"Dutch, Leningrad", "d4 f5 g3 Nf6 Bg2 g6 Nf3 Bg7"},
    {"Dutch, Stonewall", "d4 f5 g3 Nf6 Bg2 e6 Nf3 d5 O-O Bd6"},
    {"London System", "d4 d5 Nf3 Nf6 Bf4 c5 e3 Nc6"},
    {"Colle System", "d4 d5 Nf3 Nf6 e3 e6 Bd3 c5 c3 Nc6"},
    {"Torre Attack", "d4 Nf6 Nf3 e6 Bg5 c5 e3 Be7"},
    {"Trompowsky Attack", "d4 Nf6 Bg5 d5 e3 c5"},
    {"English, Four Knights", "c4 e5 Nc3 Nf6 Nf3 Nc6 g3 d5 cxd5 Nxd5"},
    {"English, Symmetrical", "c4 c5 Nc3 Nc6 g3 g6 Bg2 Bg7"},
    {"English, Hedgehog", "c4 c5 Nf3 Nf6 g3 b6 Bg2 Bb7 O-O e6"},
    {"Reti Opening", "Nf3 d5 c4 e6 g3 Nf6 Bg2 Be7"},
    {"King's Indian Attack", "Nf3 d5 g3 Nf6 Bg2 c6 O-O Bg4"},
    {"Nimzo-Larsen Attack", "b3 e5 Bb2 Nc6 e3 Nf6"},
    {"Bird's Opening", "f4 d5 Nf3 Nf6 e3 g6"},
};

}  // namespace chess
