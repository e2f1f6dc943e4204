/// `GL(Enable)(GL_BLEND)` calls `glEnable`: directly in a browser, elsewhere through a pointer, so
/// that a game links no GL library and a headless run needs none.
#ifndef JN_ADAPTERS_GL_FUNCTIONS_H
#define JN_ADAPTERS_GL_FUNCTIONS_H

#define JN_TECHNIQUE_LINKAGE // Here they are defined, and not merely hoped for.
#include "adapters/gl/gl.h"

#include <GLES3/gl3.h>

#ifdef __EMSCRIPTEN__
#define GL(name) gl##name
#else
#define GL(name) jn_gl_functions.name

// Only what both OpenGL ES 3.0 and OpenGL 3.3 have.
// clang-format off
#define JN_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferBase) X(BindFramebuffer) \
    X(BindRenderbuffer) X(BindTexture) X(BindVertexArray) X(BlendFuncSeparate) X(BlitFramebuffer) \
    X(BufferData) X(BufferSubData) X(CheckFramebufferStatus) X(Clear) X(ClearColor) \
    X(CompileShader) X(CreateProgram) X(CreateShader) \
    X(CullFace) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteRenderbuffers) \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(Disable) \
    X(DrawArrays) X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced) X(Enable) \
    X(EnableVertexAttribArray) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) \
    X(GenBuffers) X(GenFramebuffers) X(GenRenderbuffers) X(GenTextures) X(GenVertexArrays) \
    X(GenerateMipmap) X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) \
    X(GetShaderiv) X(GetString) X(GetUniformBlockIndex) X(GetUniformLocation) X(IsBuffer) \
    X(LinkProgram) X(PixelStorei) X(PolygonOffset) X(ReadBuffer) X(ReadPixels) \
    X(RenderbufferStorageMultisample) X(Scissor) X(ShaderSource) X(TexImage2D) X(TexParameteri) \
    X(TexSubImage2D) X(Uniform1i) X(Uniform4fv) X(UniformBlockBinding) X(UseProgram) \
    X(VertexAttribDivisor) X(VertexAttribPointer) X(Viewport)
// clang-format on

typedef struct jn_gl_function_table {
#define JN_GL_POINTER(name) __typeof__(gl##name) *(name);
    JN_GL_FUNCTIONS(JN_GL_POINTER)
    JN_GL_POINTER(InvalidateFramebuffer) // OpenGL ES alone is sure to have it.
#undef JN_GL_POINTER
} jn_gl_function_table;

extern jn_gl_function_table jn_gl_functions;
#endif

/// Loads the function pointers. False if the context lacks any.
bool jn_gl_find_functions(const jn_gl_desc *desc);

#endif
