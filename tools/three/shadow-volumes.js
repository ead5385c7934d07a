// Z-fail stencil shadows for three.js, from a volgen shadow file in the `quads` layout.
// The renderer needs `stencil: true`.

import * as THREE from 'three';

const VERTEX_SHADER = /* glsl */ `
#include <skinning_pars_vertex>
#include <morphtarget_pars_vertex>
uniform vec4 light;
uniform float bias;
attribute vec3 corner0, corner1, corner2;
attribute vec4 joints0, joints1, joints2, weights0, weights1, weights2;

vec3 posed(int corner, vec3 point, vec4 joints, vec4 weights) {
  #ifdef USE_MORPHTARGETS
    for (int i = 0; i < MORPHTARGETS_COUNT; i++) {
      point += morphTargetInfluences[i] * getMorph(gl_VertexID / 3 * 3 + corner, i, 0).xyz;
    }
  #endif
  #ifdef USE_SKINNING
    mat4 skin = mat4(0.0);
    for (int i = 0; i < 4; i++) skin += weights[i] * getBoneMatrix(joints[i]);
    point = (bindMatrixInverse * skin * bindMatrix * vec4(point, 1.0)).xyz;
  #endif
  return point;
}

void main() {
  #if defined(USE_SKINNING) || defined(USE_MORPHTARGETS)
    mat3 face = mat3(posed(0, corner0, joints0, weights0), posed(1, corner1, joints1, weights1), posed(2, corner2, joints2, weights2));
    vec3 point = face[gl_VertexID % 3];
    vec3 plane = volgen_posed_normal(face[0], face[1], face[2]);
  #else
    vec3 point = position;
    vec3 plane = normal;
  #endif
  mat4 model = modelMatrix;
  #ifdef USE_INSTANCING
    model *= instanceMatrix;
    // three.js swaps the front face of a mirrored node, but not that of a mirrored instance.
    if (determinant(mat3(instanceMatrix)) < 0.0) plane = -plane;
  #endif
  vec4 extruded = volgen_extrude((model * vec4(point, 1.0)).xyz, volgen_rigid_normal(mat3(model), plane), light, bias);
  gl_Position = projectionMatrix * viewMatrix * extruded;
}`;

export class ShadowVolumes {
  /** How far lit faces' caps move along the light, in world units. */
  bias;
  #scene = new THREE.Scene();
  #uniforms = { light: { value: new THREE.Vector4() }, bias: { value: 0 } };
  #materials;

  /**
   * @param {THREE.Object3D} root The scene of the loaded shadow file. Move and animate it as you do its model.
   * @param {string} extrudeGlsl The text of `shaders/extrude.glsl`.
   */
  constructor(root, extrudeGlsl) {
    root.traverse((object) => {
      if (object instanceof THREE.Mesh) {
        object.frustumCulled = false;
        const deforms = object instanceof THREE.SkinnedMesh || object.morphTargetInfluences;
        if (deforms) addCorners(object.geometry);
      }
    });
    this.#scene.add(root);
    this.bias = 3e-4 * new THREE.Box3().setFromObject(root).getSize(new THREE.Vector3()).length();

    // three.js has one stencil operation for each material, so this takes two draws.
    const vertexShader = extrudeGlsl + VERTEX_SHADER;
    const shared = { vertexShader, uniforms: this.#uniforms, colorWrite: false, depthWrite: false, stencilWrite: true };
    this.#materials = [
      new THREE.ShaderMaterial({ ...shared, side: THREE.BackSide, stencilZFail: THREE.IncrementWrapStencilOp }),
      new THREE.ShaderMaterial({ ...shared, side: THREE.FrontSide, stencilZFail: THREE.DecrementWrapStencilOp }),
    ];
  }

  /**
   * Draws a scene in place of `renderer.render`: without the light, then again with it where the count is zero.
   * This takes over the stencil settings of the scene's materials, and moves the camera's far plane to infinity.
   *
   * @param {THREE.WebGLRenderer} renderer
   * @param {THREE.Scene} scene
   * @param {THREE.PerspectiveCamera} camera
   * @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light
   */
  render(renderer, scene, camera, light) {
    const [{ intensity }, { background }, { autoClear }] = [light, scene, renderer];
    reachInfinity(camera);
    scene.traverse(drawOnlyWhereUnshadowed);
    light.intensity = 0;
    renderer.clear();
    renderer.render(scene, camera);

    this.#aim(light);
    renderer.autoClear = false;
    for (const material of this.#materials) {
      this.#scene.overrideMaterial = material;
      renderer.render(this.#scene, camera);
    }

    light.intensity = intensity;
    scene.background = null;
    renderer.render(scene, camera);
    scene.background = background;
    renderer.autoClear = autoClear;
  }

  /** @param {THREE.DirectionalLight | THREE.PointLight | THREE.SpotLight} light */
  #aim(light) {
    const position = light.getWorldPosition(new THREE.Vector3());
    const isSun = light instanceof THREE.DirectionalLight;
    if (isSun) position.sub(light.target.getWorldPosition(new THREE.Vector3())).normalize();
    this.#uniforms.light.value.set(position.x, position.y, position.z, isSun ? 0 : 1);
    this.#uniforms.bias.value = this.bias;
  }
}

/**
 * Gives each vertex the three corners of its face, from which the shader finds the exact posed plane.
 *
 * @param {THREE.BufferGeometry} geometry
 */
function addCorners(geometry) {
  for (const [from, to] of [['position', 'corner'], ['skinIndex', 'joints'], ['skinWeight', 'weights']]) {
    const source = geometry.getAttribute(from);
    for (let corner = 0; source && corner < 3; corner++) {
      const { count, itemSize } = source;
      const values = Float32Array.from({ length: count * itemSize }, (_, index) => {
        const vertex = Math.floor(index / itemSize);
        return source.getComponent(vertex - (vertex % 3) + corner, index % itemSize);
      });
      geometry.setAttribute(to + corner, new THREE.BufferAttribute(values, itemSize));
    }
  }
}

/**
 * Volumes end at infinity, which must fall just inside the far plane.
 *
 * @param {THREE.PerspectiveCamera} camera
 */
function reachInfinity(camera) {
  const margin = 2 ** -21;
  camera.projectionMatrix.elements[10] = margin - 1;
  camera.projectionMatrix.elements[14] = (margin - 2) * camera.near;
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}

/** @param {THREE.Object3D} object */
function drawOnlyWhereUnshadowed(object) {
  for (const material of object instanceof THREE.Mesh ? [object.material].flat() : []) {
    Object.assign(material, { stencilWrite: true, stencilFunc: THREE.EqualStencilFunc, stencilRef: 0 });
  }
}
