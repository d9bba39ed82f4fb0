#include "go_asm.h"
#include "textflag.h"

// A row is 512 bytes. Each kernel takes it in two parts, of eight registers.
// AX is the half, R8 where the part begins, Y8 zero and Y9 one.

#define EACH(DO) \
	DO(0, Y0); DO(32, Y1); DO(64, Y2); DO(96, Y3); \
	DO(128, Y4); DO(160, Y5); DO(192, Y6); DO(224, Y7)

#define BEGIN \
	MOVQ         half_inputs(AX), SI; \
	XORQ         R8, R8;              \
	VXORPS       Y8, Y8, Y8;          \
	MOVL         $0x3f800000, DX;     \
	VMOVD        DX, X9;              \
	VBROADCASTSS X9, Y9

// INPUT sets DX to the part of input CX's row, from the network's start.
#define INPUT \
	MOVWQZX (SI)(CX*2), DX; \
	SHLQ    $9, DX;         \
	ADDQ    R8, DX

#define CLEAR(offset, Y)  VMOVAPS Y8, Y
#define GATHER(offset, Y) VADDPS offset(BX)(DX*1), Y, Y

#define WEIGH(offset, Y) \
	VMAXPS  Y8, Y, Y;               \
	VMINPS  Y9, Y, Y;               \
	VMOVUPS Y, offset(AX)(R8*1);    \
	VMULPS  Y, Y, Y;                \
	VMULPS  offset(DI)(R8*1), Y, Y; \
	VADDPS  Y, Y10, Y10

// func vectorForward(h *half, weights *network, head *row) float32
TEXT ·vectorForward(SB), NOSPLIT, $0-28
	MOVQ    h+0(FP), AX
	MOVQ    weights+8(FP), BX
	MOVQ    head+16(FP), DI
	BEGIN
	VMOVAPS Y8, Y10

part:
	EACH(CLEAR)
	MOVQ half_inputs+8(AX), CX

gathering:
	DECQ CX
	JS   gathered
	INPUT
	EACH(GATHER)
	JMP  gathering

gathered:
	EACH(WEIGH)
	XORQ $256, R8
	JNZ  part

	VEXTRACTF128 $1, Y10, X0
	VADDPS       X10, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+24(FP)
	VZEROUPPER
	RET

// Y10 is the slope. Comparison 1 is "less than".
#define SLOPE(offset, Y) \
	VMOVUPS offset(AX)(R8*1), Y11;      \
	VMULPS  Y10, Y11, Y;                \
	VMULPS  Y, Y11, Y12;                \
	VADDPS  offset(R9)(R8*1), Y12, Y12; \
	VMOVUPS Y12, offset(R9)(R8*1);      \
	VADDPS  Y, Y, Y;                    \
	VMULPS  offset(DI)(R8*1), Y, Y;     \
	VCMPPS  $1, Y9, Y11, Y11;           \
	VANDPS  Y11, Y, Y

#define SCATTER(offset, Y) \
	VADDPS  offset(BX)(DX*1), Y, Y11; \
	VMOVUPS Y11, offset(BX)(DX*1)

// func vectorBackward(h *half, gradient *network, head, headGradient *row, slope float32)
TEXT ·vectorBackward(SB), NOSPLIT, $0-36
	MOVQ         h+0(FP), AX
	MOVQ         gradient+8(FP), BX
	MOVQ         head+16(FP), DI
	MOVQ         headGradient+24(FP), R9
	VBROADCASTSS slope+32(FP), Y10
	BEGIN

part:
	EACH(SLOPE)
	MOVQ half_inputs+8(AX), CX

scattering:
	DECQ CX
	JS   scattered
	INPUT
	EACH(SCATTER)
	JMP  scattering

scattered:
	XORQ $256, R8
	JNZ  part
	VZEROUPPER
	RET
