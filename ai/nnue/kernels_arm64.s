#include "textflag.h"

// A layer is 256 bytes, and fills sixteen of NEON's registers.

// APPLY takes the next 64 bytes at R4 into four of them.
#define APPLY(OP, A, B, C, D) \
	VLD1.P 64(R4), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	OP     V16.H8, A.H8, A.H8; \
	OP     V17.H8, B.H8, B.H8; \
	OP     V18.H8, C.H8, C.H8; \
	OP     V19.H8, D.H8, D.H8

// NEXT applies the weights of the next input at R2.
#define NEXT(OP) \
	MOVHU.P 2(R2), R4;             \
	ADD     R4<<8, R1, R4;         \
	APPLY(OP, V0, V1, V2, V3);     \
	APPLY(OP, V4, V5, V6, V7);     \
	APPLY(OP, V8, V9, V10, V11);   \
	APPLY(OP, V12, V13, V14, V15); \
	SUB     $1, R3

// func vectorUpdate(accumulator *Layer, weights *[Inputs]Layer, added, removed []Input)
TEXT ·vectorUpdate(SB), NOSPLIT, $0-64
	MOVD   accumulator+0(FP), R0
	MOVD   weights+8(FP), R1
	MOVD   R0, R4
	VLD1.P 64(R4), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R4), [V4.H8, V5.H8, V6.H8, V7.H8]
	VLD1.P 64(R4), [V8.H8, V9.H8, V10.H8, V11.H8]
	VLD1.P 64(R4), [V12.H8, V13.H8, V14.H8, V15.H8]
	MOVD   added_base+16(FP), R2
	MOVD   added_len+24(FP), R3

adding:
	CBZ R3, added
	NEXT(VADD)
	B   adding

added:
	MOVD removed_base+40(FP), R2
	MOVD removed_len+48(FP), R3

removing:
	CBZ R3, removed
	NEXT(VSUB)
	B   removing

removed:
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R0)
	VST1.P [V12.H8, V13.H8, V14.H8, V15.H8], 64(R0)
	RET

// Go's assembler lacks these instructions. Each works on 16-bit lanes of the
// registers with these numbers, and the last two add to 32-bit lanes.
#define SMAX(m, n, d)   WORD $(0x4e606400 | m<<16 | n<<5 | d)
#define MUL16(m, n, d)  WORD $(0x4e609c00 | m<<16 | n<<5 | d)
#define SMLAL(m, n, d)  WORD $(0x0e608000 | m<<16 | n<<5 | d)
#define SMLAL2(m, n, d) WORD $(0x4e608000 | m<<16 | n<<5 | d)

// func vectorOutput(accumulator, weights *Layer) int32
TEXT ·vectorOutput(SB), NOSPLIT, $0-20
	MOVD accumulator+0(FP), R0
	MOVD weights+8(FP), R1
	MOVD $255, R2
	VDUP R2, V3.H8
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V4.B16, V4.B16, V4.B16
	VEOR V5.B16, V5.B16, V5.B16
	MOVD $16, R2

summing:
	VLD1.P 16(R0), [V0.H8]
	VLD1.P 16(R1), [V1.H8]
	SMAX(2, 0, 0)
	VUMIN  V3.H8, V0.H8, V0.H8
	MUL16(0, 1, 1)
	SMLAL(0, 1, 4)
	SMLAL2(0, 1, 5)
	SUB    $1, R2
	CBNZ   R2, summing

	VADD  V5.S4, V4.S4, V4.S4
	VADDV V4.S4, V4
	VMOV  V4.S[0], R0
	MOVW  R0, ret+16(FP)
	RET
