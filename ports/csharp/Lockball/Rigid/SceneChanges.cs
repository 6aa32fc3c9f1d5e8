#nullable enable
using System;
using static Lockball.Native;

namespace Lockball
{
    /// <summary>A <see cref="Scene16"/> or a <see cref="Scene128"/>. Implement it nowhere else.</summary>
    public interface IScene
    {
    }

    public partial struct Scene16 : IScene
    {
    }

    public partial struct Scene128 : IScene
    {
    }

    /// <summary>What changes a scene, where it lies in your state. None of it allocates.</summary>
    public static unsafe class SceneChanges
    {
        /// <summary>Becomes an empty scene. Until then it refuses every call.</summary>
        public static void Init<T>(this ref T scene, SceneSettings settings) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_init(start, (nuint)sizeof(T), &settings, &why).Check(&why);
            }
        }

        /// <summary>Becomes the scene of a snapshot, which is checked in full first.</summary>
        public static void Restore<T>(this ref T scene, ReadOnlySpan<byte> snapshot) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            fixed (byte* bytes = snapshot)
            {
                lockball_scene_restore(start, (nuint)sizeof(T), bytes, (nuint)snapshot.Length, &why).Check(&why);
            }
        }

        /// <summary>Takes one tick. Give it the same level each time.</summary>
        /// <param name="scene">The scene.</param>
        /// <param name="level">The level, or null for none.</param>
        /// <param name="events">Room for <see cref="Scene16Events"/> or <see cref="Scene128Events"/>, or none to do without them.</param>
        /// <returns>What happened.</returns>
        public static Span<SceneEvent> Step<T>(this ref T scene, Level? level, Span<SceneEvent> events = default) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            nuint count;
            fixed (T* start = &scene)
            fixed (SceneEvent* first = events)
            {
                lockball_scene_step(start, Level.HandleOf(level), first, (nuint)events.Length, &count, &why).Check(&why);
            }
            return events[..(int)count];
        }

        /// <summary>Adds a body of one shape.</summary>
        public static BodyId Add<T>(this ref T scene, BodyDef body, ShapeDef shape, ReadOnlySpan<Hull> hulls = default) where T : unmanaged, IScene =>
            scene.Add(body, new ReadOnlySpan<ShapeDef>(&shape, 1), hulls);

        /// <summary>Adds a body of up to 64 shapes, with the hulls that they name.</summary>
        public static BodyId Add<T>(this ref T scene, BodyDef body, ReadOnlySpan<ShapeDef> shapes, ReadOnlySpan<Hull> hulls = default) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            uint id;
            fixed (T* start = &scene)
            fixed (ShapeDef* firstShape = shapes)
            fixed (Hull* firstHull = hulls)
            {
                lockball_scene_add_body(start, &body, firstShape, (nuint)shapes.Length, firstHull, (nuint)hulls.Length, &id, &why).Check(&why);
            }
            return new(id);
        }

        public static JointId Add<T>(this ref T scene, JointDef joint) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            uint id;
            fixed (T* start = &scene)
            {
                lockball_scene_add_joint(start, &joint, &id, &why).Check(&why);
            }
            return new(id);
        }

        /// <summary>Removes a body with its joints, and wakes what it touched.</summary>
        public static void Remove<T>(this ref T scene, BodyId body) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_remove_body(start, body.Bits, &why).Check(&why);
            }
        }

        public static void Remove<T>(this ref T scene, JointId joint) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_remove_joint(start, joint.Bits, &why).Check(&why);
            }
        }

        /// <summary>In uu/s². It wakes every body.</summary>
        public static void SetGravity<T>(this ref T scene, FixedVector gravity) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_gravity(start, gravity, &why).Check(&why);
            }
        }

        /// <summary>Puts a body somewhere at once, in uu. To carry things along, give a kinematic body a velocity instead.</summary>
        public static void SetPose<T>(this ref T scene, BodyId body, FixedVector position, FixedQuaternion orientation) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_pose(start, body.Bits, position, orientation, &why).Check(&why);
            }
        }

        /// <summary>Of its centre of mass, up to 10,000 uu/s.</summary>
        public static void SetVelocity<T>(this ref T scene, BodyId body, FixedVector velocity) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_velocity(start, body.Bits, velocity, &why).Check(&why);
            }
        }

        /// <summary>About the world's axes, up to 250 rad/s.</summary>
        public static void SetSpin<T>(this ref T scene, BodyId body, FixedSpin spin) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_spin(start, body.Bits, spin, &why).Check(&why);
            }
        }

        public static void SetLayers<T>(this ref T scene, BodyId body, ushort layers) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_layers(start, body.Bits, layers, &why).Check(&why);
            }
        }

        /// <summary>Wakes a body, and has its contacts found anew.</summary>
        public static void Wake<T>(this ref T scene, BodyId body) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_wake(start, body.Bits, &why).Check(&why);
            }
        }

        /// <summary>Strikes a body at a point of the world, in uu. The impulse is a mass times uu/s.</summary>
        public static void ApplyImpulse<T>(this ref T scene, BodyId body, WideVector impulse, FixedVector point) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_apply_impulse(start, body.Bits, impulse, point, &why).Check(&why);
            }
        }

        /// <summary>Pushes a body's centre of mass throughout the next tick. The force is a mass times uu/s².</summary>
        public static void ApplyForce<T>(this ref T scene, BodyId body, WideVector force) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_apply_force(start, body.Bits, force, &why).Check(&why);
            }
        }

        /// <summary>The same at a point of the world, so that it turns the body too.</summary>
        public static void ApplyForceAt<T>(this ref T scene, BodyId body, WideVector force, FixedVector point) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_apply_force_at(start, body.Bits, force, point, &why).Check(&why);
            }
        }

        /// <summary>Turns a body about the world's axes throughout the next tick. The torque is a mass times uu²/s².</summary>
        public static void ApplyTorque<T>(this ref T scene, BodyId body, WideVector torque) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_apply_torque(start, body.Bits, torque, &why).Check(&why);
            }
        }

        /// <summary>Drives a hinge towards a speed in rad/s, with no more than a torque, which is a mass times uu²/s².</summary>
        public static void SetMotor<T>(this ref T scene, JointId hinge, Gain speed, WideScalar torque) where T : unmanaged, IScene
        {
            TextBuffer why = default;
            fixed (T* start = &scene)
            {
                lockball_scene_set_motor(start, hinge.Bits, speed.Bits, torque.Bits, &why).Check(&why);
            }
        }
    }
}
