#include "textflag.h"

// A layer is 256 bytes, and fills eight of AVX2's registers.

#define LOAD(offset, Y)     VMOVDQU offset(AX), Y
#define STORE(offset, Y)    VMOVDQU Y, offset(AX)
#define ADD(offset, Y)      VPADDW offset(BX)(DX*1), Y, Y
#define SUBTRACT(offset, Y) VPSUBW offset(BX)(DX*1), Y, Y

#define EACH(DO) \
	DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); \
	DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

// func vectorUpdate(accumulator *Layer, weights *[Inputs]Layer, added, removed []Input)
TEXT ·vectorUpdate(SB), NOSPLIT, $0-64
	MOVQ accumulator+0(FP), AX
	MOVQ weights+8(FP), BX
	EACH(LOAD)
	MOVQ added_base+16(FP), SI
	MOVQ added_len+24(FP), CX

adding:
	DECQ    CX
	JS      added
	MOVWQZX (SI)(CX*2), DX
	SHLQ    $8, DX
	EACH(ADD)
	JMP     adding

added:
	MOVQ removed_base+40(FP), SI
	MOVQ removed_len+48(FP), CX

removing:
	DECQ    CX
	JS      removed
	MOVWQZX (SI)(CX*2), DX
	SHLQ    $8, DX
	EACH(SUBTRACT)
	JMP     removing

removed:
	EACH(STORE)
	VZEROUPPER
	RET

// Y8 is zero, Y9 is HiddenScale in each lane, and Y10 is the total.
#define OUTPUT(offset, Y) \
	VPMAXSW  offset(AX), Y8, Y;  \
	VPMINSW  Y9, Y, Y;           \
	VPMULLW  offset(BX), Y, Y11; \
	VPMADDWD Y11, Y, Y;          \
	VPADDD   Y, Y10, Y10

// func vectorOutput(accumulator, weights *Layer) int32
TEXT ·vectorOutput(SB), NOSPLIT, $0-20
	MOVQ     accumulator+0(FP), AX
	MOVQ     weights+8(FP), BX
	VPXOR    Y8, Y8, Y8
	VPCMPEQW Y9, Y9, Y9
	VPSRLW   $8, Y9, Y9
	VPXOR    Y10, Y10, Y10
	EACH(OUTPUT)

	VEXTRACTI128 $1, Y10, X0
	VPADDD       X10, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET
