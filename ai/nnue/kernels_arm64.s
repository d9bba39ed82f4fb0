#include "go_asm.h"
#include "textflag.h"

// A layer is 256 bytes, and fills sixteen of NEON's registers.

// APPLY takes the next 64 bytes at R4 into four of them.
#define APPLY(OP, A, B, C, D) \
	VLD1.P 64(R4), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	OP     V16.H8, A.H8, A.H8; \
	OP     V17.H8, B.H8, B.H8; \
	OP     V18.H8, C.H8, C.H8; \
	OP     V19.H8, D.H8, D.H8

// NEXT removes the first bit of a word, and applies its weights. R7 is the word's first input.
#define NEXT(OP, word) \
	RBIT word, R4;                 \
	CLZ  R4, R4;                   \
	EOR  R7, R4;                   \
	ADD  R4<<8, R1, R4;            \
	APPLY(OP, V0, V1, V2, V3);     \
	APPLY(OP, V4, V5, V6, V7);     \
	APPLY(OP, V8, V9, V10, V11);   \
	APPLY(OP, V12, V13, V14, V15); \
	SUB  $1, word, R4;             \
	AND  R4, word

// The registers hold one layer at a time. R0 points at it, and R3 at its perspective.
//
// func vectorUpdate(a *accumulator, weights *[Inputs]Layer, next *InputSet)
TEXT ·vectorUpdate(SB), NOSPLIT, $0-24
	MOVD a+0(FP), R0
	MOVD weights+8(FP), R1
	MOVD next+16(FP), R2
	ADD  $accumulator_perspectives, R0, R3
	ADD  $accumulator_inputs, R0, R5
	ADD  $accumulator_layers, R0
	MOVD $2, R10 // layers left

layer:
	MOVD   R0, R4
	VLD1.P 64(R4), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R4), [V4.H8, V5.H8, V6.H8, V7.H8]
	VLD1.P 64(R4), [V8.H8, V9.H8, V10.H8, V11.H8]
	VLD1.P 64(R4), [V12.H8, V13.H8, V14.H8, V15.H8]
	MOVD   $0, R6 // the word's number

word:
	MOVHU.P 2(R3), R7
	MOVD    (R2)(R6<<3), R11
	MOVD    (R5)(R6<<3), R12
	BIC     R12, R11, R8 // added
	BIC     R11, R12, R9 // removed

adding:
	CBZ R8, removing
	NEXT(VADD, R8)
	B   adding

removing:
	CBZ R9, wordDone
	NEXT(VSUB, R9)
	B   removing

wordDone:
	ADD $1, R6
	CMP $16, R6
	BNE word

	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R0)
	VST1.P [V12.H8, V13.H8, V14.H8, V15.H8], 64(R0)
	SUB    $1, R10
	CBNZ   R10, layer

	// Copy the next set of inputs into the accumulator.
	VLD1.P 64(R2), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1   (R2), [V4.H8, V5.H8, V6.H8, V7.H8]
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R5)
	VST1   [V4.H8, V5.H8, V6.H8, V7.H8], (R5)
	RET

// Go's assembler lacks these instructions. Each works on 16-bit lanes of the
// registers with these numbers, and the last two add to 32-bit lanes.
#define SMAX(m, n, d)   WORD $(0x4e606400 | m<<16 | n<<5 | d)
#define MUL16(m, n, d)  WORD $(0x4e609c00 | m<<16 | n<<5 | d)
#define SMLAL(m, n, d)  WORD $(0x0e608000 | m<<16 | n<<5 | d)
#define SMLAL2(m, n, d) WORD $(0x4e608000 | m<<16 | n<<5 | d)

// func vectorOutput(layer, weights *Layer) int32
TEXT ·vectorOutput(SB), NOSPLIT, $0-20
	MOVD layer+0(FP), R0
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
