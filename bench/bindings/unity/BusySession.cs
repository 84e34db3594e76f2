#nullable enable
using System;

namespace Arnet.Bench
{
    /// <summary>Each frame: messages in all four modes, three fields, twenty objects, two cameras and a stroke.</summary>
    internal sealed class BusySession
    {
        public const int Frames = 2000;

        private readonly Pair _pair;
        private readonly ulong[] _objects = new ulong[20];
        private readonly PoseSample[] _samples = new PoseSample[32];
        private readonly Vec3[] _points = new Vec3[16];
        private readonly NetworkedField<int> _score;
        private readonly NetworkedField<Vec3> _wind;
        private readonly NetworkedField<string> _title, _titleAtGuest;
        private readonly ulong _stroke;
        private int _messages, _changes, _drawn, _sampled;

        public BusySession(Pair pair)
        {
            _pair = pair;
            for (int i = 0; i < _objects.Length; i++)
            {
                _objects[i] = pair.Host.Objects.Spawn(default);
            }
            _score = pair.Host.Fields.Get<int>("game", "score");
            _wind = pair.Host.Fields.Get<Vec3>("game", "wind");
            _title = pair.Host.Fields.Get<string>("game", "title");
            _titleAtGuest = pair.Guest.Fields.Get<string>("game", "title");
            _stroke = pair.Host.Strokes.Begin();
            pair.Guest.Messages.Received += message => _messages += new BitUnpacker(message.Data).ReadVarint() > 0 ? 1 : 0;
            pair.Guest.Fields.Get<int>("game", "score").ValueChanged += (_, _) => _changes++;
            pair.Guest.Fields.Get<Vec3>("game", "wind").ValueChanged += (_, _) => _changes++;
            pair.Guest.Strokes.Changed += change => _drawn += pair.Guest.Strokes.GetPoints(change.Id, change.FirstNewPoint, _points);
        }

        /// <summary>The bytes that the runtime allocated, once the session was under way.</summary>
        public long MeasureGarbage()
        {
            Run(1, 100);
            _messages = _changes = _drawn = _sampled = 0;
            long before = GC.GetAllocatedBytesForCurrentThread();
            Run(101, Frames);
            long garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            bool wasBusy = _messages >= 19 * Frames && _changes >= Frames && _drawn >= Frames / 2 && _sampled == 22 * Frames;
            return wasBusy && _titleAtGuest.Value == "busy" ? garbage : throw new InvalidOperationException("the session was not busy");
        }

        private void Run(int first, int count)
        {
            Span<byte> buffer = stackalloc byte[8];
            for (int frame = first; frame < first + count; frame++)
            {
                var pose = new RigidPose(new Vec3(MathF.Sin(frame * 0.05f), 1, MathF.Cos(frame * 0.05f)));
                var writer = new BitPacker(buffer);
                writer.WriteVarint((ulong)frame);
                for (int i = 0; i < _objects.Length; i++)
                {
                    _pair.Host.Messages.Send(Recipients.Others, (uint)i, writer.Written, (Delivery)(i % 4));
                    _pair.Host.Poses.Move(_objects[i], pose);
                }
                _score.Value = frame;
                _wind.Value = pose.Position;
                _title.Value = _titleAtGuest.Value ?? "busy";
                _pair.Host.Strokes.Append(_stroke, pose.Position);
                _pair.Host.Poses.MoveCamera(pose);
                _pair.Guest.Poses.MoveCamera(pose);
                _pair.RunFrame();
                _sampled += _pair.Guest.Poses.SampleAll(_samples);
            }
        }
    }
}
