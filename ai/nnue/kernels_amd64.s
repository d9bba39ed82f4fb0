#include "go_asm.h"
#include "textflag.h"

// A layer is 256 bytes, and fills eight of AVX2's registers. The update keeps White's layer
// in the low eight, and Black's in the high eight.
#define EACH_LOW(DO) \
	DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); \
	DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

#define EACH_HIGH(DO) \
	DO(0, Y8); DO(32, Y9); DO(64, Y10); DO(96, Y11); \
	DO(128, Y12); DO(160, Y13); DO(192, Y14); DO(224, Y15)

// These work on the layer at DX.
#define LOAD(offset, Y)     VMOVDQU offset(DX), Y
#define STORE(offset, Y)    VMOVDQU Y, offset(DX)
#define ADD(offset, Y)      VPADDW offset(DX), Y, Y
#define SUBTRACT(offset, Y) VPSUBW offset(DX), Y, Y

// The stack holds two input sets.
#define ADDED   0
#define REMOVED 128

// DIFFERENCE stores the bits that four words of the set at A have and those at B lack. It
// shifts a bit for each word into the mask, which is 1 if no bit was stored. Y2 is zero.
#define DIFFERENCE(offset, A, B, set, mask) \
	VMOVDQU   offset(B), Y0;        \
	VPANDN    offset(A), Y0, Y0;    \
	VMOVDQU   Y0, (set+offset)(SP); \
	VPCMPEQQ  Y0, Y2, Y0;           \
	VMOVMSKPD Y0, CX;               \
	SHLL      $4, mask;             \
	ORL       CX, mask

// SET_DIFFERENCE stores the set at A less that at B. The mask gets a 1 for each word that is not empty.
#define SET_DIFFERENCE(A, B, set, mask) \
	XORL mask, mask;                 \
	DIFFERENCE(96, A, B, set, mask); \
	DIFFERENCE(64, A, B, set, mask); \
	DIFFERENCE(32, A, B, set, mask); \
	DIFFERENCE(0, A, B, set, mask);  \
	XORL $0xffff, mask

// TAKE_BIT removes a set's first bit, and leaves its word's number in CX and its own in R10.
// It takes no branch at the end of a word, since that would often be mispredicted.
#define TAKE_BIT(set, mask) \
	TZCNTL  mask, CX;           \
	MOVQ    set(SP)(CX*8), R11; \
	TZCNTQ  R11, R10;           \
	BLSRL   mask, R12;          \
	BLSRQ   R11, R11;           \
	CMOVLEQ R12, mask;          \
	MOVQ    R11, set(SP)(CX*8)

// FIND_WEIGHTS points DX at that bit's weights, from a side's perspective.
#define FIND_WEIGHTS(side) \
	MOVWLZX (accumulator_perspectives+32*side)(AX)(CX*2), DX; \
	XORL    R10, DX; \
	SHLL    $8, DX;  \
	ADDQ    BX, DX

#define APPLY_NEXT(OP, set, mask) \
	TAKE_BIT(set, mask); \
	FIND_WEIGHTS(0);     \
	EACH_LOW(OP);      \
	FIND_WEIGHTS(1);     \
	EACH_HIGH(OP)

#define COPY_INPUTS(offset) \
	VMOVDQU offset(SI), Y0; \
	VMOVDQU Y0, offset(DI)

// func vectorUpdate(a *accumulator, weights *[Inputs]Layer, next *InputSet)
TEXT ·vectorUpdate(SB), NOSPLIT, $256-24
	MOVQ  a+0(FP), AX
	MOVQ  weights+8(FP), BX
	MOVQ  next+16(FP), SI
	LEAQ  accumulator_inputs(AX), DI
	VPXOR Y2, Y2, Y2
	SET_DIFFERENCE(SI, DI, ADDED, R8)
	SET_DIFFERENCE(DI, SI, REMOVED, R9)
	COPY_INPUTS(0)
	COPY_INPUTS(32)
	COPY_INPUTS(64)
	COPY_INPUTS(96)

	LEAQ accumulator_layers(AX), DX
	EACH_LOW(LOAD)
	ADDQ $256, DX
	EACH_HIGH(LOAD)

adding:
	TESTL R8, R8
	JZ    removing
	APPLY_NEXT(ADD, ADDED, R8)
	JMP   adding

removing:
	TESTL R9, R9
	JZ    done
	APPLY_NEXT(SUBTRACT, REMOVED, R9)
	JMP   removing

done:
	LEAQ accumulator_layers(AX), DX
	EACH_LOW(STORE)
	ADDQ $256, DX
	EACH_HIGH(STORE)
	VZEROUPPER
	RET

// Y8 is zero, Y9 is HiddenScale in each lane, and Y10 is the total.
#define OUTPUT(offset, Y) \
	VPMAXSW  offset(AX), Y8, Y;  \
	VPMINSW  Y9, Y, Y;           \
	VPMULLW  offset(BX), Y, Y11; \
	VPMADDWD Y11, Y, Y;          \
	VPADDD   Y, Y10, Y10

// func vectorOutput(layer, weights *Layer) int32
TEXT ·vectorOutput(SB), NOSPLIT, $0-20
	MOVQ     layer+0(FP), AX
	MOVQ     weights+8(FP), BX
	VPXOR    Y8, Y8, Y8
	VPCMPEQW Y9, Y9, Y9
	VPSRLW   $8, Y9, Y9
	VPXOR    Y10, Y10, Y10
	EACH_LOW(OUTPUT)

	VEXTRACTI128 $1, Y10, X0
	VPADDD       X10, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+16(FP)
	VZEROUPPER
	RET
