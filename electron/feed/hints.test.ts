import { describe, expect, it } from 'vitest'
import { feedOf, rss } from './samples.test-data'

describe('polling hints', () => {
  it('are read in any case and spacing', () => {
    const { hints } = feedOf(
      rss(`<TTL> 5 </TTL><sy:updatePeriod> Daily </sy:updatePeriod><sy:updateFrequency>4</sy:updateFrequency>
      <skiphours><hour> 24 </hour><Hour>03</Hour></skiphours><skipDays><day> SUNDAY </day><day>sat</day></skipDays>
      <blogChannel:changes>/changes.xml</blogChannel:changes>`),
    )
    expect(hints).toEqual({
      ttlMinutes: 5,
      updateMinutes: 360,
      skipHours: [0, 3],
      skipDays: [0, 6],
      changesUrl: 'https://quay.example/changes.xml',
    })
  })

  it('have no period if its frequency is zero', () => {
    const { hints } = feedOf(rss('<sy:updatePeriod>daily</sy:updatePeriod><sy:updateFrequency>0</sy:updateFrequency>'))
    expect(hints.updateMinutes).toBeNull()
  })

  it('are ignored if out of range or unknown', () => {
    const { hints } = feedOf(
      rss(`<ttl>-5</ttl><sy:updatePeriod>often</sy:updatePeriod>
      <skipHours><hour>25</hour><hour>-1</hour><hour/></skipHours><skipDays><day>Someday</day></skipDays>`),
    )
    expect(hints).toEqual({ ttlMinutes: null, updateMinutes: null, skipHours: [], skipDays: [], changesUrl: null })
  })
})
